//! The page: templates for its static parts, and a script with its data for the interactive ones.

use std::io;

use bicorp_base::Both;
use bicorp_terms::{Glossary, GlossaryEntry, HeldOut};
use bicorp_topics::{ClusterMethod, Clustering, Computation, Measure, Topic};
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;

use super::data::ReportData;
use super::heat_map::HeatMap;
use super::parameters::LISTS;

/// The `.html` in their names is what turns escaping on.
const TEMPLATES: [(&str, &str); 5] = [
    ("report.html", include_str!("templates/report.html")),
    ("macros.html", include_str!("templates/macros.html")),
    ("overview.html", include_str!("templates/overview.html")),
    ("heat-map.html", include_str!("templates/heat-map.html")),
    ("comparability.html", include_str!("templates/comparability.html")),
];

const STYLE: &str = concat!(include_str!("style/page.css"), include_str!("style/views.css"));

/// The files share one scope, and `main.js` starts them.
const SCRIPT: &str = concat!(
    include_str!("script/elements.js"),
    include_str!("script/marks.js"),
    include_str!("script/list.js"),
    include_str!("script/tables.js"),
    include_str!("script/decisions.js"),
    include_str!("script/keyboard.js"),
    include_str!("script/map.js"),
    include_str!("script/topics.js"),
    include_str!("script/pairs.js"),
    include_str!("script/terms.js"),
    include_str!("script/formats.js"),
    include_str!("script/downloads.js"),
    include_str!("script/main.js"),
);

/// All that the templates and the script know. Its size does not grow with the corpora.
#[derive(Serialize)]
pub(crate) struct Page<'a, C> {
    version: &'static str,
    comparison: &'a C,
    topics: &'a [Topic],
    settings: Settings,
    heat_map: HeatMap,
    outliers: Both<usize>,
    terms: Option<Terms<'a>>,
    #[serde(flatten)]
    data: &'a ReportData,
}

/// How the topics were found.
#[derive(Serialize)]
struct Settings {
    method: ClusterMethod,
    measure: Measure,
    k: usize,
    alpha: f32,
    computation: Computation,
}

#[derive(Serialize)]
struct Terms<'a> {
    total: usize,
    translated: usize,
    held_out: Option<HeldOut>,
    shown: &'a [GlossaryEntry],
}

impl<'a> Terms<'a> {
    fn new(Glossary { entries, held_out, .. }: &'a Glossary) -> Self {
        Terms {
            total: entries.len(),
            translated: entries.iter().filter(|entry| !entry.candidates.is_empty()).count(),
            held_out: *held_out,
            shown: &entries[..entries.len().min(LISTS.max_terms)],
        }
    }
}

/// What the templates see.
#[derive(Serialize)]
struct Context<'a, P> {
    #[serde(flatten)]
    page: &'a P,
    style: &'static str,
    script: &'static str,
    json: String,
}

impl<'a, C: Serialize> Page<'a, C> {
    pub fn new(
        comparison: &'a C,
        clustering: &'a Clustering,
        glossary: Option<&'a Glossary>,
        data: &'a ReportData,
    ) -> Self {
        let &Clustering { method, measure, k, alpha, computation, .. } = clustering;
        let outliers =
            clustering.documents.as_ref().map(|side| side.iter().filter(|member| member.outlier).count());
        Page {
            version: env!("CARGO_PKG_VERSION"),
            comparison,
            topics: &clustering.topics,
            settings: Settings { method, measure, k, alpha, computation },
            heat_map: HeatMap::new(clustering),
            outliers,
            terms: glossary.map(Terms::new),
            data,
        }
    }

    pub fn render(&self) -> io::Result<String> {
        // Inside a script element only `<` can end the data or hide its end.
        let json = serde_json::to_string(self)?.replace('<', "\\u003c");
        fill(&Context { page: self, style: STYLE, script: SCRIPT, json }).map_err(io::Error::other)
    }
}

fn fill(context: &impl Serialize) -> Result<String, minijinja::Error> {
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.add_filter("score", |value: f64| format!("{value:.2}"));
    templates.add_filter("fine", |value: f64| format!("{value:.3}"));
    templates.add_filter("percent", |value: f64| format!("{:.0}%", 100.0 * value));
    templates.add_filter("thousands", thousands);
    TEMPLATES.iter().try_for_each(|&(name, text)| templates.add_template(name, text))?;
    templates.get_template("report.html")?.render(Serde(context))
}

fn thousands(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", thousands(number / 1000), number % 1000)
    }
}
