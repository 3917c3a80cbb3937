package chart

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
)

// An Axis is logarithmic, or linear with ticks at whole numbers.
type Axis struct {
	Label  string
	Log    bool
	Covers []float64            // values to include beside the data
	Format func(float64) string // of a tick; nil writes the plain number
}

// shows keeps from gonum/plot the values on which it would panic.
func (a Axis) shows(value float64) bool {
	return !math.IsNaN(value) && !math.IsInf(value, 0) && (!a.Log || value > 0)
}

// An extent is a range of values.
type extent struct{ low, high float64 }

var noExtent = extent{math.Inf(1), math.Inf(-1)}

func (e extent) with(value float64) extent { return extent{min(e.low, value), max(e.high, value)} }

// apply sets up an axis of gonum's for the data.
func (a Axis) apply(to *plot.Axis, data extent) {
	to.Tick.Label.Font = sans(textSize)
	for _, value := range a.Covers {
		data = data.with(value)
	}
	to.Min, to.Max = data.low, data.high
	var ticks []plot.Tick
	if a.Log {
		to.Min, to.Max = roundOut(to.Min, to.Max)
		to.Scale, ticks = plot.LogScale{}, plot.LogTicks{}.Ticks(to.Min, to.Max)
	} else {
		if to.Min == to.Max {
			to.Min, to.Max = to.Min-1, to.Max+1
		}
		ticks = plot.DefaultTicks{}.Ticks(to.Min, to.Max)
	}
	ticks = slices.DeleteFunc(ticks, func(t plot.Tick) bool { return t.Value < to.Min || t.Value > to.Max || t.Value != math.Round(t.Value) })
	for i, tick := range ticks {
		// A logarithmic axis that spans little has too few powers of ten to be read.
		leading := tick.Value / math.Pow10(int(math.Log10(tick.Value)))
		if !tick.IsMinor() || a.Log && to.Max/to.Min < 30 && (leading == 2 || leading == 5) {
			ticks[i].Label = a.format(tick.Value)
		}
	}
	to.Tick.Marker = plot.ConstantTicks(ticks)
}

func (a Axis) format(value float64) string {
	if a.Format == nil {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return a.Format(value)
}

// roundOut widens a range to the next of 1, 2, 5, 10, 20 and so on.
func roundOut(low, high float64) (from, to float64) {
	steps := [...]float64{2, 2.5, 2}
	from = math.Pow10(int(math.Floor(math.Log10(low))))
	to = from
	for i := 0; to < high || to <= from; i++ {
		to *= steps[i%len(steps)]
		if to <= low {
			from = to
		}
	}
	return from, to
}
