//! A 95% interval for each dataset, and those that miss the truth.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};
use ml::stats::corrected_half_width;

use crate::experiments::nested_cv::noun;
use crate::experiments::nested_cv::settings::Settings;
use crate::experiments::nested_cv::task::{NestedRun, Procedure};
use crate::experiments::parts::scenario::{OwnTable, truth_name};

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    step: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let (runs, step) = (Procedure::new(settings, table)?.gather(jobs)?, step.up_to(1));
    let plain = |run: &NestedRun| 1.96 * run.nested().se;
    let half_width = |run: &NestedRun| match step {
        0 => plain(run),
        _ => corrected_half_width(&run.outer, settings.outer_folds, 0.95),
    };
    let error = |run: &NestedRun| run.nested().mean - run.truth;
    let (missing, holding): (Vec<usize>, Vec<usize>) =
        (0..runs.len()).partition(|&at| error(&runs[at]).abs() > half_width(&runs[at]));
    let intervals = |role: Role, name: &str, own: &[usize]| {
        let ends = own.iter().map(|&at| {
            let (x, centre, half) = (at as f64 + 1.0, error(&runs[at]), half_width(&runs[at]));
            [x, centre - half, x, centre + half]
        });
        Mark::new(role, Shape::Segments(ends.collect()))
            .named(name)
            .key("interval")
            .ids(own.iter().copied())
            .staggered()
    };
    let (count, end) = (runs.len(), settings.repetitions as f64 + 1.0);
    let tally = format!("{} of {} miss", text::count(missing.len()), text::count(count));
    let before = runs.iter().filter(|run| error(run).abs() > plain(run)).count();
    let missed = missing.iter().map(|&at| [at as f64 + 1.0, error(&runs[at])]).collect();
    let caption = match (count, step) {
        (0, _) => "Running the searches.".into(),
        (_, 0) if table.is_some() => format!(
            "Each line is a “95% interval” from the folds' SD over √K, and [{tally}](reported) the [test score](truth). That score has its own noise, which adds misses."
        ),
        (_, 0) => format!(
            "Each line is a “95% interval” from the folds' SD over √K. About 5 in 100 should miss the [true score](truth), and [{tally}](reported)."
        ),
        _ => format!(
            "Folds share their training rows, so the corrected interval is wider. Now [{tally}](reported), where {before} did before."
        ),
    };
    let kind = truth_name(table);
    let x = Axis::linear(format!("One line for each {}", noun(table))).range(0.0, end).bare();
    // The axis has room for the wider intervals from the start, so that they are seen to grow.
    let widest = |run: &NestedRun| {
        error(run).abs() + corrected_half_width(&run.outer, settings.outer_folds, 0.95)
    };
    let reach = table.map_or(0.45, |_| runs.iter().map(widest).fold(0.02, f64::max));
    let y = Axis::linear(format!("Points above the {kind} score"))
        .format(Format::Points(1))
        .range(-reach, reach);
    let figure = Figure::new("intervals", "Intervals around the nested estimate", x, y)
        .padding([0.0, 0.0, 3.2, 0.0])
        .marks([
            intervals(Role::Honest, &format!("Holds the {kind} score"), &holding).faint().size(1.3),
            intervals(Role::Reported, &format!("Misses the {kind} score"), &missing).strong(),
            // Equal fold scores give an interval with no length.
            Mark::new(Role::Reported, Shape::Dots(missed)).size(0.7).ids(missing.iter().copied()),
            Mark::new(Role::Truth, Shape::Horizontal(0.0)).strong().key("truth"),
            Mark::label(Role::Truth, [end, 0.0], Anchor::Right, format!("{kind}\nscore")).strong(),
        ])
        .summary(format!("Of the 95% intervals, {tally} the {kind} score."));
    Ok(SceneView::new(caption, [figure]).steps(step, &["Correct the intervals"]))
}
