//! What must never be seen in a view or a scene, finished or not.

use std::collections::BTreeMap;
use std::sync::Mutex;

use chart::{Figure, Heading, Plot, Shape, Theme};
use lab::{Experiment, Session, ShownScene, View, caption};

pub const PHONE: [f64; 2] = [336.0, 360.0];
pub const LAPTOP: [f64; 2] = [912.0, 400.0];

/// A missing number prints as a dash.
const BROKEN: [&str; 6] = [" –", " 0 of 0 ", " .", " ,", "](", "NaN"];
const PLURALS: &str = "candidates cells columns datasets days features fits folds models points \
                       repetitions rows searches trees trials values";
const IDIOMS: &str = "flatter flatters flattered flattering ship ships shipped crown crowns \
                      crowned decade decades";
const IDIOMATIC_PHRASES: [&str; 3] = ["its keep", "had no say", "has no say"];

/// Gathers flaws from many threads, so that one run reports them all. Each place keeps a few.
#[derive(Default)]
pub struct Flaws(Mutex<BTreeMap<String, Vec<String>>>);

impl Flaws {
    pub fn add(&self, place: &str, problem: impl Into<String>) {
        let (mut all, problem) = (self.0.lock().unwrap(), problem.into());
        let own = all.entry(place.into()).or_default();
        if own.len() < 40 && !own.contains(&problem) {
            own.push(problem);
        }
    }

    pub fn require(&self, holds: bool, place: &str, problem: impl Into<String>) {
        if !holds {
            self.add(place, problem);
        }
    }

    #[track_caller]
    pub fn assert_none(&self) {
        let all = self.0.lock().unwrap().clone();
        let lines: Vec<String> = (all.iter())
            .flat_map(|(place, own)| own.iter().map(move |problem| format!("{place}: {problem}")))
            .collect();
        assert!(lines.is_empty(), "\n{}\n", lines.join("\n"));
    }

    /// The view, and the scenes that the session shows.
    pub fn check(&self, session: &Session, view: &View, is_finished: bool) {
        let experiment = session.experiment();
        let name = experiment.name;
        for sentence in view.notes.iter().map(|note| &note.text).chain([&view.takeaway]) {
            self.check_sentence(name, sentence);
        }
        for stat in &view.stats {
            self.check_words(name, &format!("{}: {}", stat.label, stat.detail));
        }
        for table in &view.tables {
            let is_even = table.rows.iter().all(|row| row.len() == table.columns.len());
            self.require(is_even, name, format!("the table {} has uneven rows", table.name));
        }
        for scene in session.scenes() {
            self.check_scene(experiment, scene, view, is_finished);
        }
    }

    pub fn check_scene(
        &self,
        experiment: &Experiment,
        scene: &ShownScene,
        view: &View,
        is_finished: bool,
    ) {
        let (place, own) = (&format!("{}/{}", experiment.name, scene.info.name), &scene.view);
        let caption = caption::plain(&own.caption);
        let breaks: usize = [". ", "? ", "! "].map(|end| caption.matches(end).count()).iter().sum();
        // A closing question to the reader is not counted.
        let is_short = breaks < 2 + usize::from(caption.ends_with('?'));
        self.require(is_short, place, format!("has over two sentences: {caption}"));

        let mut texts = vec![caption, own.title.clone().unwrap_or_default()];
        let actions = || own.buttons.iter().flat_map(|group| &group.actions).chain(&own.primary);
        texts.extend(actions().map(|action| action.label.clone()));
        if is_finished {
            self.require(!texts[0].is_empty(), place, "has no caption");
            let is_described = own.figures.iter().any(|figure| !figure.summary.is_empty())
                || scene.info.section.is_some() && own.figures.is_empty();
            self.require(is_described, place, "has no summary");
            texts.extend(own.figures.iter().flat_map(figure_texts));
        }
        for text in &texts {
            self.check_sentence(place, text);
        }

        let declared = experiment.all_settings();
        let changed = actions().flat_map(|action| &action.patch).map(|change| change.0.as_str());
        for name in changed.chain(own.hints.iter().map(|hint| hint.setting)) {
            let is_real = declared.iter().any(|setting| setting.name == name);
            self.require(is_real, place, format!("names \"{name}\", which is not a setting"));
        }
        let values = scene.settings.texts();
        let controls = declared.iter().filter(|setting| {
            let hint =
                own.hints.iter().chain(&view.hints).find(|hint| hint.setting == setting.name);
            let applies = setting.only_with.as_ref().is_none_or(|(other, words)| {
                values.iter().any(|(name, value)| name == other && words.contains(&value.as_str()))
            });
            scene.info.controls.contains(&setting.name)
                && applies
                && hint.is_none_or(|hint| !hint.hidden)
        });
        self.require(controls.count() <= 2, place, "shows over two controls at a time");
        self.require(own.steps.at <= own.steps.last, place, "is past its last step");
        self.check_ids(place, &own.figures);
        self.check_drawing(place, &own.figures, PHONE);
    }

    pub fn check_drawing(&self, place: &str, figures: &[Figure], [width, height]: [f64; 2]) {
        let plot = Plot::new(figures, width, height, &Theme::default());
        let svg = plot.svg(Heading { title: "", caption: "" });
        self.require(svg.contains("</svg>") && !svg.contains("NaN"), place, "draws NaN");
    }

    /// Readers whose first language is not English must be able to take every word literally.
    pub fn check_words(&self, place: &str, text: &str) {
        let lower = text.to_lowercase();
        let is_idiom = |word: &str| IDIOMS.split(' ').any(|idiom| idiom == word);
        let has_idiom = lower.split(|letter: char| !letter.is_alphabetic()).any(is_idiom)
            || IDIOMATIC_PHRASES.iter().any(|phrase| lower.contains(phrase));
        self.require(!has_idiom, place, format!("uses an idiom: {text}"));
    }

    fn check_sentence(&self, place: &str, sentence: &str) {
        self.check_words(place, sentence);
        let words: Vec<&str> = sentence.split_whitespace().collect();
        let is_plural = |word: &str| {
            PLURALS.split(' ').any(|plural| plural == word.trim_end_matches(['.', ',', ':', ';']))
        };
        // In "k = 1 fits" and "fold 1 trials", the 1 counts nothing.
        let counts = |at: usize| at == 0 || !["=", "fold", "Fold"].contains(&words[at - 1]);
        let miscounts = (1..words.len())
            .any(|at| words[at - 1] == "1" && is_plural(words[at]) && counts(at - 1));
        let is_broken = miscounts || BROKEN.iter().any(|flaw| sentence.contains(flaw));
        self.require(!is_broken, place, format!("has a broken sentence: {sentence:?}"));
    }

    fn check_ids(&self, place: &str, figures: &[Figure]) {
        for (at, figure) in figures.iter().enumerate() {
            let is_first = figures[..at].iter().all(|other| other.id != figure.id);
            self.require(is_first, place, format!("has two figures called {}", figure.id));
        }
    }
}

/// Its summary, its heading and its labels.
pub fn figure_texts(figure: &Figure) -> Vec<String> {
    let labels = figure.marks.iter().filter_map(|mark| match &mark.shape {
        Shape::Label { text, .. } => Some(text),
        _ => None,
    });
    let heading = figure.heading.as_ref().map(|heading| &heading.1);
    labels.chain(heading).chain([&figure.summary]).cloned().collect()
}
