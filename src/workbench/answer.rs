//! The answer in words: the verdict first, and then what the comparisons show.

use chart::{Format, Role};
use lab::{Choice, Stat};
use ml::data::TaskType;
use ml::learn::Metric;
use ml::stats;
use table::{Description, quoted};
use tuning::{Interval, TestScores, Verdict};

use super::analysis::Run;
use super::chance::ChanceTest;

/// RMSE is in the target's units, whatever their size.
pub fn format(metric: Metric) -> Format {
    if metric.is_error() { Format::Short } else { Format::Fixed(3) }
}

pub fn score(metric: Metric, value: f64) -> String {
    format(metric).apply(value)
}

/// "0.712 to 0.804".
pub fn range(metric: Metric, interval: Interval) -> String {
    format!("{} to {}", score(metric, interval.low), score(metric, interval.high))
}

/// The value of `verdict` in the summary.
pub fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Better => "better",
        Verdict::Unclear => "unclear",
        Verdict::NoBetter => "no-better",
        Verdict::Suspect => "suspect",
    }
}

pub fn verdict_title(run: &Run, verdict: Verdict) -> &'static str {
    match (verdict, run.guessing) {
        (Verdict::Better, None) => "Better than the baseline",
        (Verdict::Better, Some(_)) => "Better than guessing",
        (Verdict::Unclear, None) => "Not clearly better than the baseline",
        (Verdict::Unclear, Some(_)) => "Not clearly better than guessing",
        (Verdict::NoBetter, None) => "No better than the baseline",
        (Verdict::NoBetter, Some(_)) => "No better than guessing",
        (Verdict::Suspect, _) => "Do not trust this score yet",
    }
}

/// What the baseline answers.
pub fn baseline_rule(metric: Metric) -> &'static str {
    match metric.task_type() {
        TaskType::Regression => "always the mean",
        TaskType::Classification => "always the most common class",
    }
}

/// The two sentences under the verdict's title.
pub fn verdict_sentences(run: &Run, verdict: Verdict) -> String {
    let metric = run.plan.metric();
    format!(
        "On rows that it has not seen, the model's {} is {} ({}). {}",
        metric.label(),
        score(metric, run.estimate().mean),
        interval_words(run),
        conclusion(run, verdict)
    )
}

pub fn interval_words(run: &Run) -> String {
    match run.estimate() {
        estimate if estimate.low.is_nan() => "too few test rows for an interval".into(),
        estimate => format!("95% interval {}", range(run.plan.metric(), estimate)),
    }
}

pub fn conclusion(run: &Run, verdict: Verdict) -> String {
    let metric = run.plan.metric();
    let (baseline, rule) = (score(metric, run.evaluation.baseline.mean()), baseline_rule(metric));
    match verdict {
        Verdict::Better if let Some(guessing) = run.guessing => {
            format!("Guessing without the features can score {}.", score(metric, guessing))
        }
        Verdict::Better => format!("The baseline ({rule}) scores {baseline}."),
        Verdict::Unclear | Verdict::NoBetter if let Some(guessing) = run.guessing => format!(
            "Guessing without the features can score {}, and the model is not clearly above that.",
            score(metric, guessing)
        ),
        Verdict::Unclear if metric == Metric::R2 && run.estimate().mean <= 0.0 => format!(
            "That is above the baseline's {baseline}, but not above zero, so do not rely on it."
        ),
        Verdict::Unclear => format!("Its lead over the baseline's {baseline} could be chance."),
        Verdict::NoBetter => format!("The baseline scores {baseline}, so do not use this model."),
        Verdict::Suspect => "A check has found a reason why that may be wrong.".into(),
    }
}

/// The verdict and its sentences, or how far the run has come.
pub fn takeaway(table: &Description, run: &Run) -> String {
    let target = quoted(table.target_name());
    match run.verdict() {
        Some(verdict) => format!(
            "{}. The target is {target}. {}",
            verdict_title(run, verdict),
            verdict_sentences(run, verdict)
        ),
        None => format!(
            "{} of {} done.",
            text::count(run.fits_done()),
            text::plural(run.plan.fits, "fit")
        ),
    }
}

/// Whether the learners can be told apart. `None` with one learner, or until the run has finished.
pub fn learners_sentence(run: &Run) -> Option<String> {
    let (leader, scores) = (run.leader()?, &run.evaluation.learners);
    let others = (0..scores.len()).filter(|&at| at != leader);
    let is_close = |&at: &usize| !run.gain(&scores[leader], &scores[at]).is_positive();
    let close: Vec<&str> = others.filter(is_close).map(|at| run.plan.learners[at].noun()).collect();
    let name = run.plan.learners[leader].noun();
    (scores.len() > 1).then(|| match close.len() {
        0 => format!("The best learner here is clearly {name}."),
        count if count + 1 == scores.len() => {
            let means: Vec<f64> = scores.iter().map(TestScores::mean).collect();
            let [low, high] = stats::range(&means);
            let [least, most] = [low, high].map(|mean| score(run.plan.metric(), mean));
            if least == most {
                return format!("The learners cannot be told apart: they all score {most}.");
            }
            format!(
                "The learners cannot be told apart: they score {}, but that gap could be chance.",
                range(run.plan.metric(), Interval { mean: f64::NAN, low, high })
            )
        }
        _ => format!(
            "The highest score is for {name}, but it cannot be told apart from {}.",
            text::list(&close, "or")
        ),
    })
}

/// Whether the search beat an untuned linear model. `None` until the run has finished.
pub fn tuning_sentence(run: &Run) -> Option<String> {
    let (metric, linear) = (run.plan.metric(), &run.evaluation.linear);
    let gain = run.gain(&run.evaluation.model, linear);
    let other = format!(
        "{} with its default settings, which scores {}",
        run.plan.linear_learner.noun(),
        score(metric, linear.mean())
    );
    let is_level = score(metric, linear.mean()) == score(metric, run.evaluation.model.mean());
    let cause = if run.plan.learners == [run.plan.linear_learner] {
        "Tuning"
    } else {
        "Tuning or the choice of learner"
    };
    (run.evaluation.is_finished && !gain.mean.is_nan()).then(|| match gain {
        _ if gain.is_positive() => format!("{cause} helped: the search clearly beats {other}."),
        _ if gain.mean > 0.0 && !is_level => {
            format!("Tuning did not clearly help: the search's lead over {other}, could be chance.")
        }
        _ => format!("Tuning did not help: the search does no better than {other}."),
    })
}

/// `None` until every permutation has finished.
pub fn chance_sentence(test: &ChanceTest) -> Option<String> {
    let p = Some(test.p_value()).filter(|p| !p.is_nan())?;
    let as_good = (p * (test.permutations + 1) as f64).round() as usize - 1;
    let reading = match p {
        ..=0.05 => "Chance alone rarely gives such a score.",
        _ if as_good == 0 => "So few shuffles cannot rule out chance.",
        _ => "Chance alone can give such a score.",
    };
    Some(format!(
        "With shuffled targets, {} of {} did as well or better, so p = {}. {reading}",
        text::count(as_good),
        text::plural(test.permutations, "search"),
        text::short(p)
    ))
}

pub fn stats(run: &Run) -> Vec<Stat> {
    let (plan, metric, estimate) = (&run.plan, run.plan.metric(), run.estimate());
    let name = if plan.is_holdout() { "Hold-out" } else { "Nested" };
    let chosen = run.final_model.chosen.map(|chosen| plan.learners[chosen].label());
    let winner = run.final_model.winner().map(|trial| trial.config.to_string());
    vec![
        Stat::new(
            Role::Honest,
            format!("{name} {}", metric.label()),
            score(metric, estimate.mean),
            format!("95% interval {}", range(metric, estimate)),
        ),
        Stat::new(
            Role::Neutral,
            "Baseline",
            score(metric, run.evaluation.baseline.mean()),
            baseline_rule(metric),
        ),
        Stat::new(
            Role::Reported,
            "Winner's own score",
            score(metric, run.final_model.selected()),
            "do not report this",
        ),
        Stat::new(
            Role::Ink,
            "Final model",
            chosen.unwrap_or(text::UNKNOWN).into(),
            winner.unwrap_or_default().replace(" = ", "\u{a0}=\u{a0}"),
        ),
    ]
}
