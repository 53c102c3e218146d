//! What each search reports, against the true score of the trial that it picked.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Hint, Question, Result, SceneView, Step};

use crate::experiments::bayesian::comparison::{BAYESIAN, StrategyComparison, too_few_races};
use crate::experiments::bayesian::settings::Settings;
use crate::experiments::bayesian::setup::Setup;
use crate::experiments::parts::{percent, points};

pub fn view(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    let setup = Setup::new(settings)?;
    let comparison = StrategyComparison::gather(&setup, jobs);
    let caption = match (comparison.verdict(), comparison.overestimate()) {
        (None, _) => too_few_races(),
        (_, Some(optimism)) => format!(
            "Bayesian search also overestimates. On average, [its best score](reported) is {} above \
             [the true score](truth).",
            points(optimism)
        ),
        _ => "Here [the best score](reported) of Bayesian search is not clearly above \
              [the true score](truth)."
            .into(),
    };
    let hint =
        Hint::on(Settings::noise).label("Noise in each score").reading(points(settings.noise));
    Ok(SceneView::new(caption, [figure(&comparison)])
        .question(
            question(&comparison, setup.problem.function.noise()),
            &[Settings::picks, Settings::show_truth],
        )
        .hint(hint))
}

fn figure(comparison: &StrategyComparison) -> Figure {
    let names = comparison.searches.map(|search| search.identity().1);
    let (mut marks, mut pairs, mut heights) = (Vec::new(), Vec::new(), Vec::new());
    for (search, name) in names.into_iter().enumerate().filter(|_| comparison.races() > 0) {
        let (reported, truth) = (comparison.reported(search).mean, comparison.truth(search).mean);
        let x = search as f64;
        // The reported score's label keeps its side, which would otherwise hint at the answer.
        let ends = [
            (Role::Reported, "reported", reported, reported, Anchor::Above),
            (Role::Truth, "true", truth, truth.min(reported), Anchor::Below),
        ];
        let gap = [x - 0.2, x + 0.2, truth.min(reported), truth.max(reported)];
        marks.push(
            Mark::new(Role::Reported, Shape::Boxes(vec![gap])).faint().key(format!("{name} gap")),
        );
        for (role, word, score, height, side) in ends {
            let words = match search {
                BAYESIAN => format!("{word}\n{}", percent(score)),
                _ => percent(score),
            };
            let level = Shape::Segments(vec![[x - 0.2, score, x + 0.2, score]]);
            let own = [
                Mark::new(role, level)
                    .strong()
                    .size(1.5)
                    .named(format!("{name}, {word}"))
                    .tips(vec![format!("{name}, {word}: {}", percent(score))]),
                Mark::label(role, [x, height], side, words).strong().key(format!("{name} {word}")),
            ];
            marks.extend(own.map(|mark| mark.given_if(role == Role::Reported)));
        }
        heights.extend([reported, truth]);
        pairs.push(format!("{name} reports {} for a true {}", percent(reported), percent(truth)));
    }
    let (low, high) = heights.iter().fold((1.0, 0.0), |(low, high), y| (y.min(low), y.max(high)));
    let margin = 0.25 * (high - low).max(0.01);
    let y = Axis::linear("Score of the best trial").format(Format::Percent(1));
    let y = if heights.is_empty() { y } else { y.range(low - margin, high + margin) };
    Figure::new("picks", "Reported and true scores", Axis::bands("", names), y)
        .marks(marks)
        .summary(format!("{}.", pairs.join("; ")))
}

fn question(comparison: &StrategyComparison, noise: f64) -> Question {
    let searches = || 0..comparison.searches.len();
    let answer =
        |search| if comparison.is_final { comparison.truth(search).mean } else { f64::NAN };
    let reports = searches().map(|search| comparison.reported(search).mean);
    let (low, high) =
        reports.fold((0.8, 0.8), |(low, high), score| (score.min(low), score.max(high)));
    let margin = 0.05 + 2.0 * noise;
    Question {
        prompt:
            "Each search reports [the best score](reported) that it saw. What is the true score \
                 of that trial?"
                .into(),
        figure: "picks",
        at: searches().map(|search| search as f64).collect(),
        answer: searches().map(answer).collect(),
        range: (((low - margin) * 50.0).floor() / 50.0, ((high + 0.02) * 50.0).ceil() / 50.0),
    }
}
