//! The reader moves the peak over each design's values, and then sees every position at once.

use chart::{Anchor, Figure, Input, Mark, Shape};
use lab::tasks::Jobs;
use lab::{Hint, Result, SceneView, Step};
use ml::random::design::linspace;
use ml::stats::sort_by_value;
use simulation::PeakFunction;

use super::marks::{Trials, profile, random_search, style};
use crate::experiments::grid_vs_random::comparison::Comparison;
use crate::experiments::grid_vs_random::settings::Settings;

pub fn view(settings: &Settings, step: Step, _: Jobs) -> Result<SceneView> {
    let (all, step) = (Comparison::new(settings)?, step.up_to(1));
    let trials: Vec<Trials> =
        all.designs().into_iter().map(|design| Trials::new(&all, design)).collect();
    let caption = if step == 0 {
        "Before a search, you do not know where [the peak](truth) is. Drag it, and watch the best trial of each search.".into()
    } else {
        let [grid, random] =
            [0, 1].map(|slot| text::percent(lowest(&trials[slot], all.landscape), 0));
        format!(
            "The line shows the result for every position. At worst, [the grid](grid) reaches {grid} and {} {random}.",
            random_search(&all)
        )
    };
    let figures = trials.iter().enumerate().map(|(slot, own)| {
        let [top, bottom] = [slot, slot + 1].map(|edge| edge as f64 / trials.len() as f64);
        figure(own, all.landscape, step).place([0.0, top, 1.0, bottom], [0.0, top, 1.0, bottom])
    });
    Ok(SceneView::new(caption, figures)
        .steps(step, &["Try every position"])
        .hint(Hint::on(Settings::peak).label("Position of the peak")))
}

/// The positions of the peak that are furthest from a value: the two ends, and between neighbours.
fn worst_peaks(trials: &Trials) -> impl Iterator<Item = f64> {
    trials.values.windows(2).map(|pair| pair[0].midpoint(pair[1])).chain([0.0, 1.0])
}

fn lowest(trials: &Trials, landscape: PeakFunction) -> f64 {
    worst_peaks(trials)
        .map(|peak| trials.share(PeakFunction { peak, ..landscape }))
        .fold(1.0, f64::min)
}

fn figure(trials: &Trials, landscape: PeakFunction, step: usize) -> Figure {
    let (role, name) = style(trials.design);
    let on_curve = |x: f64| [x, landscape.profile(x)];
    let (best, share) =
        (on_curve(trials.nearest(landscape.peak)), text::percent(trials.share(landscape), 0));
    let stems = trials.values.iter().map(|&x| [x, 0.0, x, landscape.profile(x)]);
    let mut marks = Vec::from(profile(landscape, name, 0.0, 1.0));
    marks.push(Mark::new(role, Shape::Segments(stems.collect())).faint());
    if step == 1 {
        let mut peaks = linspace(0.0, 1.0, 241);
        peaks.extend(worst_peaks(trials));
        sort_by_value(&mut peaks, |&value| value);
        let line =
            peaks.into_iter().map(|peak| [peak, trials.share(PeakFunction { peak, ..landscape })]);
        marks.push(
            Mark::new(role, Shape::Line(line.collect()))
                .staggered()
                .named("The result with the peak here"),
        );
        let result = [landscape.peak, best[1]];
        marks.extend([
            Mark::new(role, Shape::Segments(vec![[best[0], best[1], result[0], result[1]]]))
                .dashed(),
            Mark::new(role, Shape::Means(vec![[result[0], result[1], f64::NAN]])),
        ]);
    }
    marks.extend([trials.dots(|[x, _]| on_curve(x)), trials.best_at(best)]);
    let result = Mark::headline(role, [1.02, 0.55], Anchor::Right, &share, "of the peak");
    let values = text::plural(trials.values.len(), "value");
    Figure::blank(trials.design.name(), format!("{name} search"), [-0.02, 1.02], [-0.1, 1.06])
        .heading(role, format!("{name} search: {values}"))
        .padding([0.0, 0.2, 5.6, 0.4])
        .input(Input::Drag(Settings::peak))
        .marks(marks)
        .marks(result.or_when_narrow(format!("{share}\nof peak")))
        .summary(format!("{name} search reaches {share} of the peak, with {values} of x₀."))
}
