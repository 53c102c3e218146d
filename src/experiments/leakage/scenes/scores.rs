//! The wrong way, the right way and the truth, with a dot for each dataset.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Hint, Question, Result, SceneView, Step};
use ml::stats::mean;

use crate::experiments::leakage::settings::Settings;
use crate::experiments::leakage::simulation::Datasets;
use crate::experiments::parts::points;

pub fn view(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    let (info, ways) = (settings.pitfall.info(), Datasets::gather(settings, jobs)?.ways());
    let means = ways.each_ref().map(|scores| mean(scores));
    let [wrong, right, truth] = means;
    let scores = || ways.iter().flatten().copied();
    let (low, high) = match info.is_error {
        true => (0.0, 1.04 * scores().fold(info.range.1, f64::max)),
        false => (scores().fold(0.3, f64::min) - 0.03, 1.03),
    };

    let mut marks = vec![Mark::new(Role::Truth, Shape::Horizontal(truth)).dashed().key("truth")];
    for (slot, (role, name)) in info.ways().into_iter().enumerate() {
        let (x, own, average) = (slot as f64, &ways[slot], means[slot]);
        let tips = own.iter().map(|&score| format!("{name}, one dataset: {}", info.exact(score)));
        // Multiples of the golden ratio fill the width evenly, and no dot moves when more arrive.
        let offset = |index: usize| (0.5 + index as f64 * 0.618_033_988_75).fract() - 0.5;
        let dots = own.iter().enumerate().map(|(index, &score)| [x + 0.6 * offset(index), score]);
        let dots = Mark::new(role, Shape::Dots(dots.collect())).faint();
        marks.push(dots.named(name).tips(tips.collect()).size(1.25).staggered());
        if average.is_finite() {
            let bar = Shape::Segments(vec![[x - 0.4, average, x + 0.4, average]]);
            marks.push(Mark::new(role, bar).strong().size(1.4).key("mean").ids([slot]));
            marks.push(Mark::headline(role, [x, high], Anchor::Above, &info.exact(average), ""));
        }
    }

    let distance = |score: f64| {
        let size =
            if info.is_error { info.exact((score - truth).abs()) } else { points(score - truth) };
        format!("{size} {}", if score < truth { "below" } else { "above" })
    };
    let caption = if means.iter().all(|mean| mean.is_finite()) {
        format!(
            "Each dot is one dataset. On average, [the wrong way](reported) is {} [the truth](truth), and [the right way](honest) is {}.",
            distance(wrong),
            distance(right)
        )
    } else {
        "Each dot is one dataset.".into()
    };
    let format = if info.is_error { Format::Fixed(1) } else { Format::Percent(0) };
    let figure = Figure::new(
        "scores",
        "The wrong way, the right way and the truth, with a dot for each dataset",
        Axis::bands("", info.ways().map(|way| way.1)),
        Axis::linear(info.metric).format(format).range(low, high),
    )
    .padding([0.0, 2.6, 0.0, 0.0])
    .marks(marks)
    .summary(lab::caption::plain(&caption));
    let question = Question {
        prompt: format!("{} What does cross-validation report each way?", info.situation),
        figure: "scores",
        at: vec![0.0, 1.0],
        answer: vec![wrong, right],
        range: info.range,
    };
    Ok(SceneView::new(caption, [figure])
        .question(question, &[])
        .hint(Hint::on(Settings::blur).label("Noise"))
        .hint(Hint::on(Settings::missing).reading(text::percent(settings.missing, 0))))
}
