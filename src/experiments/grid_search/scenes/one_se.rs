//! The one-standard-error rule: of the cells that are about as good as the best, take the simplest.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};
use tuning::Selection;

use super::tiles::{self, Map, tips};
use crate::experiments::grid_search::search::Search;
use crate::experiments::grid_search::settings::Settings;
use crate::experiments::parts::scenario::{OwnTable, new_data};
use crate::experiments::parts::{percent, points, unbroken};

const NEXT: [&str; 2] = ["Find the close cells", "Take the simplest"];
/// The share of its slot over which a column's dots are spread.
const SPREAD: f64 = 0.5;

pub fn view(
    settings: &Settings,
    table: Option<&OwnTable>,
    step: Step,
    jobs: Jobs,
) -> Result<SceneView> {
    let (search, step) = (Search::new(settings, table, jobs)?, step.up_to(NEXT.len()));
    let map = Map::of(&search);
    let (trials, means) = (search.trials(), search.means());
    let choose = |rule: Selection| {
        search.result.winner().and_then(|_| rule.choose(&trials, search.learner().parameters()))
    };
    let rows = map.layout.rows().max(1) as f64;
    let place = |cell: usize| {
        let [column, row] = map.layout.centre(cell);
        [column + SPREAD * (0.5 - (row + 0.5) / rows), means[cell]]
    };
    let dots = |role, cells: &[usize]| {
        let all = tips(&map.configs, &means);
        Mark::new(role, Shape::Dots(cells.iter().map(|&cell| place(cell)).collect()))
            .named("Cell")
            .key("cell")
            .ids(cells.iter().copied())
            .tips(cells.iter().map(|&cell| all[cell].clone()).collect())
    };

    let mut caption =
        "Each dot is one cell of the grid, at the height of its CV score.".to_string();
    let mut marks = vec![dots(Role::Neutral, &(0..means.len()).collect::<Vec<_>>())];
    let mut cells = vec![map.tiles(Role::Reported, &means, tiles::shades(&means))];
    let mut y = Axis::linear(search.cv_name()).format(Format::Percent(1));
    if let Some((best, simplest)) = choose(Selection::Best).zip(choose(Selection::OneSe)) {
        let ([x, top], se) = (place(best), trials[best].se());
        let close = if step == 0 { vec![best] } else { Selection::within_one_se(&trials) };
        let far: Vec<usize> = (0..means.len()).filter(|cell| !close.contains(cell)).collect();
        let picked = if step == 2 { simplest } else { best };
        let end = map.layout.columns() as f64 - 0.5;
        y = y.include(&[top + se + 0.07]);
        marks = vec![
            Mark::new(Role::Reported, Shape::Segments(vec![[x, top - se, x, top + se]])).strong(),
            dots(Role::Neutral, &far),
            dots(Role::Reported, &close).strong(),
            Mark::new(Role::Ink, Shape::Rings(vec![place(picked)])).size(1.15),
        ];
        let is_other = picked != best;
        let name = if step == 2 && !is_other { "best and simplest" } else { "best" };
        marks.push(Mark::label(Role::Ink, [x, top + se], Anchor::Above, name).strong());
        if is_other {
            let above = [place(picked)[0], top];
            marks.push(Mark::label(Role::Ink, above, Anchor::Above, "simplest").strong());
        }
        if step > 0 {
            let band = Shape::Band([-0.5, end].map(|x| [x, top - se, top]).into());
            marks.insert(0, Mark::new(Role::Reported, band));
            let words = "within one\nstandard error";
            let side = if x > end / 2.0 { 0.17 } else { 0.83 };
            let at = [side * (end + 0.5) - 0.5, top];
            marks.push(Mark::label(Role::Reported, at, Anchor::Above, words));
            cells[0] = cells[0].clone().faint();
            let kept = (0..means.len()).map(|cell| close.contains(&cell));
            if let Shape::Tiles(tiles) = &mut cells[0].shape {
                tiles
                    .iter_mut()
                    .zip(kept)
                    .filter(|pair| !pair.1)
                    .for_each(|pair| pair.0.fill = f64::NAN);
            }
        }
        cells.push(map.outline(Role::Ink, "Winner", &[picked]));
        caption = match (step, close.len() - 1) {
            (0, _) => format!(
                "Each dot is a cell. The best has {}, with a [standard error](reported) of {}: the typical size of its noise.",
                percent(top),
                points(se)
            ),
            (1, 0) => "No other cell is [within one standard error](reported) of the best.".into(),
            (1, others) => format!(
                "{} {} [within one standard error](reported) of the best. Such a small difference may be only noise.",
                text::plural(others, "other cell"),
                if others == 1 { "is" } else { "are" }
            ),
            _ if simplest == best => format!(
                "The rule takes the simplest of [the close cells](reported). Here that is the best cell itself: {}.",
                map.configs[best]
            ),
            _ => format!(
                "The rule takes the simplest of [the close cells](reported): {}. Its CV score is {}.",
                map.configs[simplest],
                percent(means[simplest])
            ),
        };
    }
    let label = tiles::axis_label(search.learner(), &map.layout.x.label);
    let x = Axis { label, ..map.layout.x.clone() };
    let figures = [
        Figure::new("spread", format!("Each cell's {}", search.cv_name()), x, y)
            .marks(marks)
            .place([0.0, 0.0, 0.5, 1.0], [0.0, 0.0, 1.0, 0.5])
            .summary(lab::caption::plain(&caption)),
        map.figure("scores", Role::Reported, "The same cells")
            .marks(cells)
            .place([0.54, 0.0, 1.0, 1.0], [0.0, 0.505, 1.0, 1.0]),
    ];
    Ok(SceneView::new(unbroken(&caption), figures)
        .steps(step, &NEXT)
        .buttons("Data", [new_data(table, settings.seed)]))
}
