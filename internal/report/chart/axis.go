package chart

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
)

// An Axis is logarithmic, or linear with ticks at whole numbers.
type Axis struct {
	Label  string
	Log    bool
	Covers []float64            // values to include beside the data
	Format func(float64) string // of a tick; nil writes the plain number
}

const maxTickSteps = 8

// shows keeps from gonum/plot the values on which it would panic.
func (a Axis) shows(value float64) bool {
	return !math.IsNaN(value) && !math.IsInf(value, 0) && (!a.Log || value > 0)
}

// apply sets up an axis that already has the range of its data.
func (a Axis) apply(to *plot.Axis) {
	to.Tick.Label.Font = sans(textSize)
	for _, value := range a.Covers {
		to.Min, to.Max = min(to.Min, value), max(to.Max, value)
	}
	if a.Format == nil {
		a.Format = func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
	}
	if a.Log {
		low := int(math.Floor(math.Log10(to.Min)))
		high := max(low+1, int(math.Ceil(math.Log10(to.Max))))
		to.Min, to.Max = math.Pow10(low), math.Pow10(high)
		to.Scale, to.Tick.Marker = plot.LogScale{}, a.logTicks(low, high)
		return
	}
	if to.Min == to.Max {
		to.Min, to.Max = to.Min-1, to.Max+1
	}
	to.Tick.Marker = a.wholeTicks(to.Min, to.Max)
}

func (a Axis) logTicks(low, high int) plot.ConstantTicks {
	var ticks plot.ConstantTicks
	every := (high-low-1)/maxTickSteps + 1
	for exponent := low; exponent <= high; exponent++ {
		tick := plot.Tick{Value: math.Pow10(exponent)}
		if (exponent-low)%every == 0 {
			tick.Label = a.Format(tick.Value)
		}
		ticks = append(ticks, tick)
		for multiple := 2.0; multiple < 10 && exponent < high && every == 1; multiple++ {
			ticks = append(ticks, plot.Tick{Value: multiple * tick.Value})
		}
	}
	return ticks
}

func (a Axis) wholeTicks(low, high float64) plot.ConstantTicks {
	steps := float64(maxTickSteps)
	if high < 100 {
		steps *= 2 // short labels
	}
	step := 1.0
	for i := 0; (high-low)/step > steps; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3] // 1, 2, 5, 10, ...
	}
	var ticks plot.ConstantTicks
	for value := math.Ceil(low/step) * step; value <= high; value += step {
		ticks = append(ticks, plot.Tick{Value: value, Label: a.Format(value)})
	}
	return ticks
}

// grid draws a faint line across the plot at each label of the Y axis.
type grid struct{}

func (grid) Plot(c draw.Canvas, p *plot.Plot) {
	_, toY := p.Transforms(&c)
	for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
		if !tick.IsMinor() {
			c.StrokeLine2(draw.LineStyle{Color: color.Gray{Y: 0xdd}, Width: 0.5}, c.Min.X, toY(tick.Value), c.Max.X, toY(tick.Value))
		}
	}
}
