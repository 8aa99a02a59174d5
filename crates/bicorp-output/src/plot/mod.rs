//! Line plots as SVG. `axis` chooses the ticks.

mod axis;

use std::fmt::{self, Display, Formatter};

use bicorp_base::Result;

use self::axis::Axis;
use crate::escaped::Escaped;
use crate::folder::Output;

/// The size of one plot, and the edges of its frame, in pixels. The legend is to the right of the frame.
const WIDTH: usize = 760;
const HEIGHT: usize = 330;
const LEFT: f64 = 70.0;
const RIGHT: f64 = 560.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = 275.0;

/// Colours from Okabe and Ito's palette, which colour-blind readers tell apart, and dashes for print.
const STROKES: [(&str, &str); 6] = [
    ("#0072b2", "none"),
    ("#d55e00", "7 3"),
    ("#009e73", "2 3"),
    ("#cc79a7", "9 3 2 3"),
    ("#e69f00", "12 4"),
    ("#000000", "4 4"),
];

/// Some lines on one pair of axes.
pub struct Plot {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub series: Vec<Series>,
}

/// One line, with a dot at each point.
pub struct Series {
    name: String,
    /// x, y, and how far an error bar reaches above and below.
    points: Vec<(f64, f64, f64)>,
}

impl Series {
    /// A line through `(x, y)` points.
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Series {
        Series::with_bars(name, points.into_iter().map(|(x, y)| (x, y, 0.0)))
    }

    /// A line through `(x, y, error)` points, with error bars from y − error to y + error.
    pub fn with_bars(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64, f64)>) -> Series {
        let drawable = points.into_iter().filter(|(x, y, error)| (x + y + error).is_finite());
        Series { name: name.into(), points: drawable.collect() }
    }
}

impl Output {
    /// Writes an SVG file of plots, one below the other.
    #[doc(hidden)]
    pub fn plots(&self, name: &str, plots: &[Plot]) -> Result<()> {
        self.file(name, |file| write!(file, "{}", Figure(plots)))
    }
}

/// Plots, displayed as an `svg` element.
struct Figure<'a>(&'a [Plot]);

impl Display for Figure<'_> {
    fn fmt(&self, svg: &mut Formatter) -> fmt::Result {
        let height = HEIGHT * self.0.len();
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12">"#
        )?;
        writeln!(svg, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        for (position, plot) in self.0.iter().enumerate() {
            writeln!(svg, r#"<g transform="translate(0 {})">"#, position * HEIGHT)?;
            plot.draw(svg)?;
            writeln!(svg, "</g>")?;
        }
        writeln!(svg, "</svg>")
    }
}

impl Plot {
    fn draw(&self, svg: &mut Formatter) -> fmt::Result {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let x_axis = Axis::new(points().map(|point| point.0), LEFT, RIGHT);
        let y_axis = Axis::new(points().flat_map(|(_, y, error)| [y - error, y + error]), BOTTOM, TOP);
        let grid = r##"stroke="#ddd""##;
        for (x, label) in x_axis.ticks() {
            line(svg, (x, TOP), (x, BOTTOM), grid)?;
            text(svg, (x, BOTTOM + 18.0), r#"text-anchor="middle""#, &label)?;
        }
        for (y, label) in y_axis.ticks() {
            line(svg, (LEFT, y), (RIGHT, y), grid)?;
            text(svg, (LEFT - 8.0, y + 4.0), r#"text-anchor="end""#, &label)?;
        }
        writeln!(svg, r##"<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="#444"/>"##)?;
        text(svg, (LEFT, TOP - 16.0), r#"font-size="14" font-weight="bold""#, &self.title)?;
        text(svg, ((LEFT + RIGHT) / 2.0, BOTTOM + 38.0), r#"text-anchor="middle""#, &self.x_label)?;
        let upright = r#"text-anchor="middle" transform="rotate(-90)""#;
        text(svg, (-(TOP + BOTTOM) / 2.0, 18.0), upright, &self.y_label)?;

        for (row, (series, (colour, dashes))) in self.series.iter().zip(STROKES.iter().cycle()).enumerate() {
            let stroke = format!(r#"stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#);
            // A lone point marks a place, and must stand out from the lines that pass it.
            let (mut path, radius) = (Vec::new(), if series.points.len() == 1 { 6.0 } else { 2.5 });
            for &(x, y, error) in &series.points {
                let (x, y, ends) = (x_axis.pixel(x), y_axis.pixel(y), [y - error, y + error]);
                if error > 0.0 {
                    let faint = format!(r#"stroke="{colour}" opacity="0.5""#);
                    line(svg, (x, y_axis.pixel(ends[0])), (x, y_axis.pixel(ends[1])), &faint)?;
                }
                dot(svg, (x, y), radius, colour)?;
                path.push(format!("{x:.1},{y:.1}"));
            }
            writeln!(svg, r#"<polyline points="{}" fill="none" {stroke}/>"#, path.join(" "))?;
            let y = TOP + 8.0 + 20.0 * row as f64;
            if path.len() > 1 {
                line(svg, (RIGHT + 16.0, y), (RIGHT + 44.0, y), &stroke)?;
            }
            dot(svg, (RIGHT + 30.0, y), radius, colour)?;
            text(svg, (RIGHT + 50.0, y + 4.0), r#"text-anchor="start""#, &series.name)?;
        }
        Ok(())
    }
}

fn line(svg: &mut Formatter, from: (f64, f64), to: (f64, f64), attributes: &str) -> fmt::Result {
    writeln!(svg, r#"<path d="M{:.1} {:.1}L{:.1} {:.1}" {attributes}/>"#, from.0, from.1, to.0, to.1)
}

fn dot(svg: &mut Formatter, (x, y): (f64, f64), radius: f64, colour: &str) -> fmt::Result {
    writeln!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}"/>"#)
}

fn text(svg: &mut Formatter, (x, y): (f64, f64), attributes: &str, content: &str) -> fmt::Result {
    writeln!(svg, r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, Escaped(content))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(series: Series) -> String {
        let (title, x_label, y_label) = ("t".into(), "x".into(), "y".into());
        Figure(&[Plot { title, x_label, y_label, series: vec![series] }]).to_string()
    }

    #[test]
    fn a_line_runs_from_corner_to_corner_and_skips_what_is_not_a_number() {
        let svg = drawn(Series::new("a", [(0.0, 0.0), (0.5, f64::NAN), (1.0, 10.0)]));
        assert!(svg.contains(r#"points="70.0,275.0 560.0,40.0""#), "{svg}");
    }

    #[test]
    fn names_stay_text() {
        assert!(drawn(Series::new("<b>&\u{1}", [])).contains(">&lt;b&gt;&amp;</text>"));
    }
}
