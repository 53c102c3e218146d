//! With its defaults, each experiment is a whole lesson.

use std::sync::LazyLock;

use chart::{Mark, Shape, Theme};
use lab::tasks::WorkerCache;
use lab::{Display, Experiment, STEP, Session, Showing, View, caption};
use overtune::experiments::EXPERIMENTS;
use rayon::prelude::*;
use serde_json::json;

use crate::common::{finish, session};
use crate::flaws::{Flaws, LAPTOP, figure_texts};
use crate::{all_scenes, given};

/// What a run with the defaults shows.
pub struct Lesson {
    pub experiment: &'static Experiment,
    /// Each scene's name, and its last step as SVG.
    pub pictures: Vec<(&'static str, String)>,
}

/// These runs are the dearest, so the tests share them.
pub static LESSONS: LazyLock<(Vec<Lesson>, Flaws)> = LazyLock::new(|| {
    let flaws = Flaws::default();
    (EXPERIMENTS.par_iter().map(|experiment| run(experiment, &flaws)).collect(), flaws)
});

fn run(experiment: &'static Experiment, flaws: &Flaws) -> Lesson {
    let (name, cache) = (experiment.name, WorkerCache::default());
    let mut session = session(name, &json!({})).unwrap();
    let mut show = |showing: Showing, settings, then: &mut dyn FnMut(&Session, View)| {
        session.configure(&given(&settings)).unwrap();
        session.start();
        session.show(showing);
        let view = finish(&mut session, &cache).unwrap_or_else(|error| panic!("{name}: {error}"));
        then(&session, view);
    };

    let (mut pictures, mut last_steps) = (Vec::new(), Vec::new());
    show(all_scenes(experiment, true), json!({}), &mut |session, view| {
        flaws.check(session, &view, true);
        check_view(session, &view, flaws);
        let mut display = Display::default();
        display.show(view, session, &[]);
        for scene in session.scenes() {
            let picture = display.picture(scene.info.name).unwrap();
            pictures.push((scene.info.name, picture.svg(LAPTOP, &Theme::default())));
            last_steps.push((scene.info.name, scene.view.steps.last));
        }
    });
    // Every scene stays on show, so that none of their outcomes is forgotten.
    for step in 0..last_steps.iter().map(|scene| scene.1).max().unwrap_or(0) {
        show(all_scenes(experiment, false), json!({STEP: step}), &mut |session, view| {
            for scene in session.scenes().iter().filter(|scene| step < scene.view.steps.last) {
                flaws.check_scene(experiment, scene, &view, true);
                let place = format!("{name}/{}", scene.info.name);
                flaws.check_drawing(&place, &scene.view.figures, LAPTOP);
            }
        });
    }
    show(all_scenes(experiment, true), json!({"predict": true}), &mut |session, view| {
        check_question(session, view, flaws);
    });
    Lesson { experiment, pictures }
}

fn check_view(session: &Session, view: &View, flaws: &Flaws) {
    let name = session.experiment().name;
    let is_whole = !view.takeaway.is_empty() && !view.stats.is_empty() && !view.tables.is_empty();
    flaws.require(is_whole, name, "lacks a takeaway, stats or tables");
    let is_filled = !session.python().unwrap().contains("= ...");
    flaws.require(is_filled, name, "leaves a blank in its Python");
}

/// While a guess is awaited, the page holds one picture, and none of the answer.
fn check_question(session: &Session, view: View, flaws: &Flaws) {
    let name = session.experiment().name;
    for scene in session.scenes() {
        let problem = format!("{} must have a question just if it `asks`", scene.info.name);
        flaws.require(scene.info.asks == scene.view.question.is_some(), name, problem);
    }
    let asked = session.scenes().iter().find_map(|scene| scene.view.question.clone());
    let Some(question) = asked else {
        return flaws.add(name, "asks no question");
    };
    let (low, high) = question.range;
    let is_on_offer = question.answer.len() == question.at.len()
        && question.answer.iter().all(|answer| (low..=high).contains(answer));
    flaws.require(is_on_offer, name, format!("{:?} cannot be guessed", question.answer));

    let mut display = Display::default();
    let page = display.show(view, session, &[]);
    let is_bare = page.stats.is_empty()
        && page.takeaway.is_empty()
        && page.notes.is_empty()
        && page.tables.is_empty();
    let ([head], true) = (page.pictures.as_slice(), is_bare && page.prompt.is_some()) else {
        return flaws.add(name, "shows more than its question");
    };
    let figures = &display.picture(head.id).unwrap().figures;
    flaws.check_drawing(name, figures, LAPTOP);
    for (&x, &answer) in question.at.iter().zip(&question.answer) {
        // A number that stands at another of the places asked about is not this place's answer.
        let is_elsewhere = |mark: &Mark| matches!(mark.shape, Shape::Label { at, .. } if at[0] != x && question.at.contains(&at[0]));
        let mut figure = figures[0].clone();
        figure.marks.retain(|mark| !is_elsewhere(mark));
        let (mut texts, answer) = (figure_texts(&figure), figure.y.describe(answer));
        texts.push(caption::plain(&question.prompt));
        let is_answer = |word: &str| word.trim_end_matches(['.', ',', ':', '?']) == answer;
        let told = texts.iter().find(|text| text.split_whitespace().any(is_answer));
        flaws.require(told.is_none(), name, format!("gives {answer} away in {told:?}"));
    }
}

#[test]
fn defaults_give_a_whole_lesson() {
    LESSONS.1.assert_none();
}

#[test]
fn declarations_are_whole() {
    let flaws = Flaws::default();
    for experiment in EXPERIMENTS {
        let (name, settings) = (experiment.name, experiment.all_settings());
        flaws.require((2..=3).contains(&experiment.presets.len()), name, "needs 2 or 3 presets");
        flaws.check_words(name, experiment.title);
        experiment.presets.iter().for_each(|preset| flaws.check_words(name, preset.label));
        for setting in &settings {
            flaws.require(!setting.help.is_empty(), name, format!("{} has no help", setting.name));
            flaws.check_words(name, &format!("{}: {}", setting.label, setting.help));
        }
        let scenes = experiment.scenes();
        for (at, scene) in scenes.iter().enumerate() {
            let place = &format!("{name}/{}", scene.name);
            let is_first = scenes[..at].iter().all(|other| other.name != scene.name);
            flaws.require(is_first, place, "is declared twice");
            flaws.check_words(name, scene.title);
            for own in scene.controls.iter().chain(scene.settings.iter().map(|own| &own.0)) {
                let is_real = settings.iter().any(|setting| setting.name == *own);
                flaws.require(is_real, place, format!("names \"{own}\", which is not a setting"));
            }
        }
    }
    flaws.assert_none();
}
