package chart

import (
	"bytes"
	"fmt"
	"image/color"
	"strings"

	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// SVG returns the chart as an svg element, which is also a whole file.
func (c Chart) SVG(medium Medium) ([]byte, error) {
	l := c.layOut(medium)
	canvas := &svgCanvas{Canvas: vgsvg.New(l.width, l.height())}
	c.draw(l, draw.New(canvas))
	var out bytes.Buffer
	if _, err := canvas.WriteTo(&out); err != nil {
		return nil, err
	}
	_, svg, _ := strings.Cut(out.String(), "<svg")
	svg = strings.ReplaceAll(svg, "font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal",
		"font-family:Arial,Helvetica,Liberation Sans,sans-serif")
	pieces := strings.Split(svg, "<text")
	for i, width := range canvas.widths {
		pieces[i+1] = fmt.Sprintf(` textLength="%.1f" lengthAdjust="spacingAndGlyphs"`, width) + pieces[i+1]
	}
	return []byte("<svg" + strings.Join(pieces, "<text")), nil
}

// An svgCanvas notes the width of each text, to hold a viewer with wider fonts to the layout.
type svgCanvas struct {
	*vgsvg.Canvas
	widths []vg.Length
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.widths = append(c.widths, face.Width(text))
	c.Canvas.FillString(face, at, text)
}

// PDF returns the chart for [Paper], with its font embedded.
func (c Chart) PDF() ([]byte, error) {
	l, width := c.layOut(Paper), vg.Length(paperColumn)
	if c.Wide() {
		width = paperPage
	}
	scale := width / l.width
	canvas := vgpdf.New(width, l.height()*scale)
	canvas.Scale(float64(scale), float64(scale))
	c.draw(l, draw.NewCanvas(pdfCanvas{canvas}, l.width, l.height()))
	var out bytes.Buffer
	_, err := canvas.WriteTo(&out)
	return out.Bytes(), err
}

// A pdfCanvas gives vgpdf text and colours in the forms that it takes them for.
type pdfCanvas struct{ *vgpdf.Canvas }

// SetColor takes the opacity out of the channels, or every band would be grey.
func (c pdfCanvas) SetColor(of color.Color) {
	c.Canvas.SetColor(color.RGBA(color.NRGBAModel.Convert(of).(color.NRGBA)))
}

// FillString writes Windows-1252, in which vgpdf embeds its fonts.
func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	var encoded []byte
	for _, r := range text {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if !ok {
			b = '?'
		}
		encoded = append(encoded, b)
	}
	c.Canvas.FillString(face, at, string(encoded))
}
