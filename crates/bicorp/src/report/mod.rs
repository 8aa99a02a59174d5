//! The HTML page, one file that needs no network, and SVG plots.

mod axis;
mod heat_map;
mod plot;

use heat_map::HeatMap;
use minijinja::Environment;
use minijinja::value::Serde;
pub(crate) use plot::{Plot, Series};
use serde::Serialize;

use crate::topics::Clustering;

/// What the template shows.
#[derive(Serialize)]
pub(crate) struct Report<'a, C> {
    version: &'static str,
    comparison: &'a C,
    clustering: &'a Clustering,
    heat_map: HeatMap,
    outliers: crate::Both<usize>,
}

impl<'a, C: Serialize> Report<'a, C> {
    pub fn new(comparison: &'a C, clustering: &'a Clustering) -> Self {
        let outliers =
            clustering.documents.as_ref().map(|side| side.iter().filter(|member| member.outlier).count());
        Report {
            version: env!("CARGO_PKG_VERSION"),
            comparison,
            clustering,
            heat_map: HeatMap::new(clustering),
            outliers,
        }
    }

    pub fn render(&self) -> Result<String, minijinja::Error> {
        let mut templates = Environment::new();
        templates.set_undefined_behavior(minijinja::UndefinedBehavior::Strict);
        templates.add_filter("score", |value: f64| format!("{value:.2}"));
        templates.add_filter("fine", |value: f64| format!("{value:.3}"));
        templates.add_filter("percent", |value: f64| format!("{:.0}%", 100.0 * value));
        templates.add_filter("thousands", thousands);
        templates.add_template("report.css", include_str!("report.css"))?;
        // The `.html` in its name is what turns escaping on.
        templates.add_template("comparability.html", include_str!("comparability.html"))?;
        templates.add_template("report.html", include_str!("report.html"))?;
        templates.get_template("report.html")?.render(Serde(self))
    }
}

fn thousands(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", thousands(number / 1000), number % 1000)
    }
}
