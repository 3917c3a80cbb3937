package chart

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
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

// apply sets up an axis for its data, with at most so many steps between labels.
func (a Axis) apply(to *plot.Axis, data extent, steps int) {
	to.Tick.Label.Font = sans(textSize)
	for _, value := range a.Covers {
		data = data.with(value)
	}
	to.Min, to.Max = data.low, data.high
	if a.Format == nil {
		a.Format = func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
	}
	if a.Log {
		to.Min, to.Max = roundOut(to.Min, to.Max)
		to.Scale, to.Tick.Marker = plot.LogScale{}, a.logTicks(to.Min, to.Max, steps)
		return
	}
	if to.Min == to.Max {
		to.Min, to.Max = to.Min-1, to.Max+1
	}
	to.Tick.Marker = a.wholeTicks(to.Min, to.Max, steps)
}

// roundOut widens a range to the next of 1, 2, 5, 10, 20 and so on.
func roundOut(low, high float64) (from, to float64) {
	from = math.Pow10(int(math.Floor(math.Log10(low))))
	to = from
	for i := 0; to < high || to <= from; i++ {
		if to *= oneTwoFive[i%3]; to <= low {
			from = to
		}
	}
	return from, to
}

var oneTwoFive = [...]float64{2, 2.5, 2}

// logTicks labels the powers of ten, and on a short axis their doubles and halves.
func (a Axis) logTicks(low, high float64, steps int) plot.ConstantTicks {
	var ticks plot.ConstantTicks
	decades := math.Log10(high / low)
	every := int(decades/float64(steps+1)) + 1
	for exponent := int(math.Floor(math.Log10(low))); math.Pow10(exponent) <= high; exponent++ {
		for multiple := 1; multiple < 10 && (multiple == 1 || every == 1); multiple++ {
			tick := plot.Tick{Value: float64(multiple) * math.Pow10(exponent)}
			if multiple == 1 && exponent%every == 0 || decades < 1.5 && (multiple == 2 || multiple == 5) {
				tick.Label = a.Format(tick.Value)
			}
			if low <= tick.Value && tick.Value <= high {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

func (a Axis) wholeTicks(low, high float64, steps int) plot.ConstantTicks {
	if high >= 1000 {
		steps = (steps + 1) / 2 // long labels
	}
	step := 1.0
	for i := 0; (high-low)/step > float64(steps); i++ {
		step *= oneTwoFive[i%3]
	}
	var ticks plot.ConstantTicks
	for value := math.Ceil(low/step) * step; value <= high; value += step {
		ticks = append(ticks, plot.Tick{Value: value, Label: a.Format(value)})
	}
	return ticks
}

// grid draws a faint line across the plot at each label of the Y axis, and the limit and the diagonal of a chart.
type grid struct{ Chart }

func (g grid) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
		if !tick.IsMinor() {
			c.StrokeLine2(draw.LineStyle{Color: color.Gray{Y: 0xdd}, Width: 0.5}, c.Min.X, toY(tick.Value), c.Max.X, toY(tick.Value))
		}
	}
	guide := draw.LineStyle{Color: color.Gray{Y: 0x66}, Width: 0.7}
	if g.Scatter {
		c.StrokeLine2(guide, toX(p.X.Min), toY(p.Y.Min), toX(p.X.Max), toY(p.Y.Max))
	}
	if guide.Dashes = []vg.Length{3, 3}; g.Limit > 0 {
		c.StrokeLine2(guide, c.Min.X, toY(g.Limit), c.Max.X, toY(g.Limit))
	}
	if g.Limit > 0 && g.Scatter {
		c.StrokeLine2(guide, toX(g.Limit), c.Min.Y, toX(g.Limit), c.Max.Y)
	}
}
