//! One hyperparameter at a time: its score as a curve, beside the boundary that it gives.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Action, Choice, Result, STEP, SceneView, Step};
use ml::learn::{Config, Simpler};
use ml::stats::argsort;
use ml::stats::sort_by_value;
use tuning::Trial;

use super::boundary::{self, BESIDE};
use super::tiles::{axis_label, tips};
use crate::experiments::grid_search::search::Search;
use crate::experiments::grid_search::settings::Settings;
use crate::experiments::parts::percent;
use crate::experiments::parts::scenario::OwnTable;

const SECONDS: f64 = 1.5;

/// The cells that differ from the middle of the grid in one hyperparameter alone.
struct Line<'a> {
    name: &'a str,
    trials: Vec<&'a Trial>,
    first_step: usize,
}

fn lines<'a>(search: &'a Search) -> Vec<Line<'a>> {
    let part = &search.tuner.space.parts[0];
    let middle = part.at(&[]);
    let mut names: Vec<&str> = part.axes().iter().map(|axis| axis.0.as_str()).collect();
    // Of the SVM's two, gamma has the effect that is easier to see.
    sort_by_value(&mut names, |&name| (name != "gamma").into());
    let mut lines: Vec<Line> = Vec::new();
    for name in names {
        let is_on_line = |trial: &&Trial| {
            trial
                .config
                .get(name)
                .is_some_and(|value| middle.clone().with(name, value.clone()) == trial.config)
        };
        let found: Vec<&Trial> = search.result.trials().filter(is_on_line).collect();
        let sizes: Vec<f64> =
            found.iter().map(|trial| trial.config.number(name).unwrap_or(f64::INFINITY)).collect();
        let trials = argsort(&sizes).into_iter().map(|place| found[place]).collect();
        lines.push(Line { name, trials, first_step: 0 });
    }
    let longest = lines.iter().map(|line| line.trials.len()).max().unwrap_or(0);
    lines.retain(|line| line.trials.len() >= longest.clamp(1, 2));
    let mut steps = 0;
    for line in &mut lines {
        line.first_step = steps;
        steps += line.trials.len();
    }
    lines
}

fn meaning(search: &Search, name: &str) -> String {
    let has_boundary = search.table.is_none_or(|table| table.rows.has_boundary());
    let simpler = search.learner().parameter(name).map(|parameter| parameter.simpler);
    match name {
        _ if !has_boundary && matches!(simpler, Some(Simpler::Lower | Simpler::Higher)) => {
            let effect = if simpler == Some(Simpler::Lower) { "more flexible" } else { "simpler" };
            return format!("A larger {name} makes the model {effect}.");
        }
        "gamma" => {
            "The larger gamma is, the more tightly the boundary can bend around single rows."
        }
        "C" => "The larger C is, the harder the model tries to get every training row right.",
        "alpha" => "The larger alpha is, the smaller the model must keep its weights.",
        "n_neighbors" => "The more neighbours vote on each point, the smoother the boundary is.",
        "max_depth" => "The deeper a tree may grow, the more pieces its regions can have.",
        "min_samples_leaf" => {
            "The more rows each leaf must hold, the fewer pieces the regions can have."
        }
        _ => return format!("{name} is a hyperparameter: you choose it before training."),
    }
    .into()
}

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    step: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let search = Search::new(&Settings { refinements: 0, ..settings.clone() }, table, jobs)?;
    let lines = lines(&search);
    let configs: Vec<Config> =
        lines.iter().flat_map(|line| &line.trials).map(|trial| trial.config.clone()).collect();
    let last = configs.len().saturating_sub(1);
    let step = step.up_to(last);
    let Some(line) = lines.iter().rfind(|line| line.first_step <= step) else {
        let rows = boundary::figure(settings, &search, search.configs().first());
        return Ok(SceneView::new(
            match table {
                Some(_) => "Each dot is a row of the table.",
                None => "A model divides the plane into one region for each class.",
            },
            [rows],
        ));
    };
    let at = step - line.first_step;
    let rows = boundary::figure(settings, &search, Some(&configs[step]));
    boundary::compute_ahead(&search, &configs);

    let scores: Vec<f64> = line.trials.iter().map(|trial| trial.mean()).collect();
    let score = percent(scores[at]);
    let reading = match scores[at] {
        _ if line.trials[at].failure.is_some() => " This value cannot be fitted.".into(),
        own if own.is_nan() => String::new(),
        _ => {
            let rows = table.map(|table| &table.rows).filter(|rows| !rows.has_boundary());
            let errors = rows.map(|rows| format!(", and {} mark its errors", rows.error_marks()));
            format!(
                " Here the [{}](reported) is {score}{}.",
                search.cv_name(),
                errors.unwrap_or_default()
            )
        }
    };
    let caption = meaning(&search, line.name) + &reading;
    let all: Vec<f64> =
        lines.iter().flat_map(|line| &line.trials).map(|trial| trial.mean()).collect();
    let curve = curve(&search, line, &scores, at, &all).summary(lab::caption::plain(&caption));
    let switch = |own: &Line| {
        Action::new(own.name, &[(STEP, &own.first_step.to_string())]).pressed(own.name == line.name)
    };
    Ok(SceneView::new(caption, [rows, curve])
        .title(format!("{}: what {} does", search.choice.label(), line.name))
        .player(step, last, SECONDS)
        .buttons("Hyperparameter", lines.iter().filter(|_| lines.len() > 1).map(switch)))
}

/// `all` holds the scores of every line, so that the y axis stays still between them.
fn curve(search: &Search, line: &Line, scores: &[f64], at: usize, all: &[f64]) -> Figure {
    let configs: Vec<Config> = line.trials.iter().map(|trial| trial.config.clone()).collect();
    let points: Vec<[f64; 2]> =
        (0..).zip(scores).map(|(slot, &score)| [f64::from(slot), score]).collect();
    let steps = (0..points.len()).map(|slot| (line.first_step + slot).to_string());
    let best = all.iter().copied().fold(f64::NAN, f64::max);
    let span = (best - all.iter().copied().fold(best, f64::min)).max(0.1);
    let (floor, [x, y]) = (best - 1.15 * span, points[at]);
    let marks = [
        Mark::new(Role::Reported, Shape::Line(points.clone())).strong(),
        Mark::new(Role::Reported, Shape::Dots(points.clone()))
            .named(search.cv_name())
            .tips(tips(&configs, scores))
            .picks(STEP, steps.collect())
            .picks_on_hover(),
        Mark::new(Role::Reported, Shape::Rings(vec![[x, y]])).strong().size(1.2),
        Mark::label(Role::Reported, [x, y + 0.05 * span], Anchor::Above, percent(y))
            .strong()
            .size(1.3),
    ];
    let names = configs.iter().filter_map(|config| config.get(line.name)).map(ToString::to_string);
    let y =
        Axis::linear(search.cv_name()).format(Format::Percent(1)).range(floor, best + 0.32 * span);
    let title = format!("{} against {}", search.cv_name(), line.name);
    Figure::new("axis", title, Axis::bands(axis_label(search.learner(), line.name), names), y)
        .marks(marks)
        .place(BESIDE[0], BESIDE[1])
}
