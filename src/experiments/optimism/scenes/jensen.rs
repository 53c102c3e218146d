//! Jensen's inequality in a table: the mean of the maxima is at least the maximum of the means.

use chart::{Anchor, Figure, Mark, Role, Shape, Tile};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};
use ml::stats::{argmax, mean};

use crate::experiments::optimism::one_search::OneSearch;
use crate::experiments::optimism::settings::Settings;
use crate::experiments::parts::{new_seed, percent};

const MODELS: [&str; 4] = ["A", "B", "C", "D"];
const TESTS: usize = 5;
const NEXT: [&str; 2] = ["Average, then pick", "Pick, then average"];
/// The slots of the column of winners and of the row of averages, a little apart from the table.
const BEST_AT: f64 = MODELS.len() as f64 + 0.3;
const MEAN_AT: f64 = TESTS as f64 + 0.3;

pub fn view(settings: &Settings, step: Step, _: Jobs) -> Result<SceneView> {
    let (noise, step) = (settings.score_noise()?, step.up_to(NEXT.len()));
    let test = |test: usize| {
        let search = OneSearch::new(noise, settings.seed + test as u32, MODELS.len());
        search.models.iter().map(|model| model.measured).collect()
    };
    let scores: Vec<Vec<f64>> = (0..TESTS).map(test).collect();
    let column = |model: usize| scores.iter().map(|row| row[model]).collect::<Vec<_>>();
    let means: Vec<f64> = (0..MODELS.len()).map(|model| mean(&column(model))).collect();
    let winners: Vec<usize> =
        scores.iter().map(|row| argmax(row.iter().copied()).unwrap_or(0)).collect();
    let maxima: Vec<f64> = scores.iter().zip(&winners).map(|(row, &winner)| row[winner]).collect();
    let best = argmax(means.iter().copied()).unwrap_or(0);
    let tile = |x: f64, y: f64, fill: f64, score: f64| {
        Tile::at(x, y, fill).text(text::fixed(100.0 * score, 1))
    };

    let cells = (0..TESTS).flat_map(|test| (0..MODELS.len()).map(move |model| (test, model)));
    let (won, lost): (Vec<_>, Vec<_>) =
        cells.partition(|&(test, model)| step == 2 && winners[test] == model);
    let table = |role: Role, fill: f64, cells: Vec<(usize, usize)>| {
        let tiles = cells
            .iter()
            .map(|&(test, model)| tile(model as f64, test as f64, fill, scores[test][model]));
        let ids = cells.iter().map(|(test, model)| test * MODELS.len() + model);
        Mark::new(role, Shape::Tiles(tiles.collect())).named("Score").key("score").ids(ids)
    };
    let mut marks = vec![table(Role::Neutral, 0.0, lost), table(Role::Reported, 0.15, won)];
    for (model, name) in MODELS.iter().enumerate() {
        let label = Mark::label(
            Role::Neutral,
            [model as f64, -0.9],
            Anchor::Centre,
            format!("model {name}"),
        );
        marks.extend(label.faint().or_when_narrow(*name));
    }
    if step >= 1 {
        let tiles = means
            .iter()
            .enumerate()
            .map(|(model, &own)| tile(model as f64, MEAN_AT, f64::from(model == best), own));
        let averages =
            Mark::new(Role::Honest, Shape::Tiles(tiles.collect())).strong().named("Average");
        marks
            .push(averages.staggered().origins((0..MODELS.len()).map(|model| [model as f64, 2.0])));
    }
    if step == 2 {
        let tiles =
            maxima.iter().enumerate().map(|(test, &own)| tile(BEST_AT, test as f64, 0.15, own));
        let origins = winners.iter().enumerate().map(|(test, &model)| [model as f64, test as f64]);
        let total = tile(BEST_AT, MEAN_AT, 1.0, mean(&maxima));
        marks.extend([
            Mark::label(Role::Reported, [BEST_AT, -0.9], Anchor::Centre, "best").strong(),
            Mark::new(Role::Reported, Shape::Tiles(tiles.collect()))
                .named("Best")
                .staggered()
                .origins(origins),
            Mark::new(Role::Reported, Shape::Tiles(vec![total]))
                .strong()
                .named("Average of the best"),
        ]);
    }
    let (of_means, of_maxima) = (percent(means[best]), percent(mean(&maxima)));
    let caption = match step {
        0 => format!(
            "Four models, each scored {TESTS} times. The numbers are their scores, in percent."
        ),
        1 => format!(
            "Average each model first, and most of the luck cancels. [The best average](honest) is {of_means}."
        ),
        _ => format!(
            "[The average of the best scores](reported) is {of_maxima}. It can never be below [the best average](honest), {of_means}."
        ),
    };
    let row = |y: f64, name: String| Mark::label(Role::Ink, [-0.55, y], Anchor::End, name).faint();
    marks.extend((0..TESTS).map(|test| row(test as f64, format!("run {}", test + 1))));
    marks.extend((step >= 1).then(|| row(MEAN_AT, "mean".into())));
    let figure = Figure::blank(
        "jensen",
        "Scores of four models",
        [-0.5, BEST_AT + 0.5],
        [MEAN_AT + 0.5, -1.3],
    )
    .padding([3.6, 0.0, 0.0, 0.0])
    .marks(marks)
    .summary(lab::caption::plain(&caption));
    let view = SceneView::new(caption, [figure]).steps(step, &NEXT);
    Ok(view.buttons("Scores", (step == 2).then(|| new_seed("New scores", settings.seed))))
}
