//! The rows, the boundary that is being tried on them, and the box that holds the test rows.

use std::rc::Rc;

use chart::{Anchor, Figure, Icon, Mark, Orientation, Role, Shape};
use lab::Result;
use lab::tasks::Jobs;
use ml::learn::Config;
use ml::split::Split;

use super::events::{Event, Timeline};
use crate::experiments::nested_cv::settings::Settings;
use crate::experiments::nested_cv::task::{NestedRun, Procedure};
use crate::experiments::parts::boundaries::{Boundaries, Boundary};
use crate::experiments::parts::rows::Rows;
use crate::experiments::parts::scenario::OwnTable;

/// Every model that some step shows. All are asked for at once, so that no step has to wait.
pub struct Fits {
    rows: Rows,
    /// One for each outer fold, then all rows for the final search.
    outer: Vec<Split>,
    /// Of the first search.
    inner: Vec<Split>,
    /// The first search's candidates on each of its inner folds.
    tried: Vec<Option<Vec<Boundary>>>,
    /// Each search's winner, with its answers for the test rows.
    winners: Vec<Option<Boundary>>,
}

impl Fits {
    pub fn ask(procedure: &Procedure, run: Option<&NestedRun>, jobs: Jobs) -> Result<Self> {
        let (rows, configs) = (procedure.rows(), &procedure.grid.configs);
        let outer = procedure.outer_splits()?;
        let inner = procedure.splits(procedure.task.inner, &outer[0].train)?;
        let fit = |split: &Split, configs: Vec<Config>| {
            let model = procedure.task.model;
            let outcome = match procedure.table {
                // With no rows to predict, all that there is to show of a model is its boundary.
                Some(_) if split.test.is_empty() && !rows.has_boundary() => None,
                Some(table) => table.fits(model, configs, split, jobs),
                None => jobs.ask(&Boundaries::of(&rows, rows.extent(), model, configs, split)),
            };
            // A candidate that cannot be fitted has no picture, and the search goes on without it.
            Rc::unwrap_or_clone(outcome?).ok()
        };
        let try_on = |(fold, split)| {
            fit(
                split,
                configs[..if fold + 1 == procedure.inner_folds() { configs.len() } else { 1 }]
                    .into(),
            )
        };
        let tried = inner.iter().enumerate().map(try_on).collect();
        let searches = run.iter().flat_map(|run| &run.searches);
        let refit =
            |(split, winner): (&Split, usize)| fit(split, vec![configs[winner].clone()])?.pop();
        let winners = outer.iter().zip(searches.map(|search| search.winner)).map(refit).collect();
        Ok(Self { rows, outer, inner, tried, winners })
    }

    pub fn test_rows(&self, timeline: &Timeline) -> &[usize] {
        &self.outer[timeline.search()].test
    }

    fn winner(&self, search: usize) -> Option<&Boundary> {
        self.winners.get(search)?.as_ref()
    }

    pub fn figure(
        &self,
        timeline: &Timeline,
        run: Option<&NestedRun>,
        followed: Option<usize>,
    ) -> Figure {
        let (rows, extent, last_fold) = (&self.rows, self.rows.extent(), self.inner.len() - 1);
        let tried = |fold: usize, candidate: usize| self.tried[fold].as_ref()?.get(candidate);
        let (boundary, validates) = match timeline.now() {
            Event::Start | Event::Lock(_) | Event::Average => (None, None),
            Event::InnerFold(fold) => (tried(fold, 0), Some(fold)),
            Event::Candidate(candidate) => (tried(last_fold, candidate), Some(last_fold)),
            Event::Winner(0) => {
                (run.and_then(|run| tried(last_fold, run.searches[0].winner)), Some(last_fold))
            }
            Event::Winner(_) | Event::Refit | Event::Test(_) | Event::FinalModel => {
                (self.winner(timeline.search()), None)
            }
        };
        let all: Vec<usize> = (0..rows.points.len()).collect();
        let shown = if timeline.is_locked() { &self.outer[timeline.search()].train } else { &all };
        let stones = |own: &[usize]| {
            rows.stones(own)
                .picks(Settings::follow, own.iter().map(|row| (row + 1).to_string()).collect())
        };

        let mut marks = Vec::new();
        marks.extend(validates.map(|fold| rows.rings(Role::Reported, &self.inner[fold].test)));
        let mut tested = Vec::new();
        match timeline.now() {
            Event::Test(fold) => {
                let split = &self.outer[fold];
                marks.extend([
                    stones(&split.train).faint(),
                    rows.rings(Role::Honest, &split.test),
                    stones(&split.test).staggered(),
                ]);
                tested.push(fold);
            }
            Event::Average => {
                marks.push(stones(&all));
                tested.extend(0..timeline.procedure.outer_folds());
            }
            _ => marks.push(stones(shown)),
        }
        let fits: Vec<_> = (tested.into_iter())
            .filter_map(|fold| Some((&self.outer[fold], self.winner(fold)?)))
            .collect();
        let (test, answers) = Boundary::joined(&fits);
        let [right, wrong] = rows.answers(Role::Honest, &test, &answers);
        // A tick on nearly every row would hide the rows.
        marks.extend((timeline.now() != Event::Average).then_some(right));
        marks.push(wrong);
        // With no boundary to draw, a candidate is seen by its errors on the validation rows.
        if let Some((fold, answers)) = validates.zip(boundary).filter(|_| !rows.has_boundary()) {
            let [_, wrong] = rows.answers(Role::Reported, &self.inner[fold].test, answers);
            marks.push(wrong);
        }
        if let Some(row) = followed.filter(|row| shown.contains(row)) {
            marks.push(follow_ring(rows.points[row]));
            marks.push(
                Mark::label(
                    Role::Guess,
                    rows.points[row],
                    Anchor::Above,
                    format!("row {}", row + 1),
                )
                .strong(),
            );
        }
        let model = if boundary.is_some() {
            " A boundary parts the model's dark region from its light one."
        } else {
            ""
        };
        let summary = match &rows.plane {
            Some(plane) => plane.summary(),
            None => format!(
                "{} of two classes lie in two curved bands.{model}",
                text::plural(shown.len(), "row")
            ),
        };
        rows.figure("rows", "The rows", extent, boundary)
            .place([0.0, 0.0, 0.57, 0.83], [0.0, 0.0, 1.0, 0.44])
            .marks(marks)
            .summary(summary)
    }

    pub fn locked_box(&self, timeline: &Timeline, run: Option<&NestedRun>) -> Figure {
        let (test, search) = (self.test_rows(timeline), timeline.search());
        let figure = Figure::blank("box", "The test rows", [0.0, 1.0], [0.0, 1.0])
            .place([0.6, 0.57, 1.0, 0.83], [0.7, 0.47, 1.0, 0.86]);
        let number = |score: f64, wide: &str, narrow: &str| {
            let score = text::percent(score, 0);
            [
                Mark::headline(Role::Honest, [0.06, 0.5], Anchor::Start, &score, "")
                    .key("box number")
                    .only(Orientation::Wide),
                Mark::label(Role::Honest, [0.34, 0.5], Anchor::Start, wide).only(Orientation::Wide),
                Mark::headline(Role::Honest, [0.5, 0.5], Anchor::Centre, &score, narrow)
                    .only(Orientation::Narrow),
            ]
        };
        let figure = figure.border(Role::Honest);
        let is_quantity = timeline.procedure.table.is_some_and(OwnTable::is_quantity);
        let score = if is_quantity { "R²" } else { "right" };
        match (timeline.now(), run) {
            (Event::Test(fold), Some(run)) => figure
                .marks(number(
                    run.outer[fold],
                    &format!("{score} on the test rows"),
                    &format!("{score} on\ntest rows"),
                ))
                .summary("The box is open."),
            (_, Some(run))
                if search == timeline.procedure.outer_folds()
                    || timeline.now() == Event::Average =>
            {
                let marks = number(
                    run.nested().mean,
                    "nested estimate:\nreport this number",
                    "report\nthis",
                );
                figure.marks(marks).summary(format!(
                    "The number to report is {}.",
                    text::percent(run.nested().mean, 1)
                ))
            }
            _ if timeline.is_locked() => {
                let words = format!("{} test rows, locked away", test.len());
                figure
                    .marks(self.boxed(test))
                    .marks(box_label(Icon::Locked, &words))
                    .summary(format!("{words}."))
            }
            _ => figure
                .marks(box_label(Icon::Unlocked, "a box for test rows"))
                .summary("The box is empty."),
        }
    }

    /// In lines that suit each shape of the box.
    fn boxed(&self, test: &[usize]) -> [Mark; 2] {
        let count = test.len() as f64;
        [
            (Orientation::Wide, (16.0 * count).sqrt(), 0.52),
            (Orientation::Narrow, count.sqrt(), 0.64),
        ]
        .map(|(orientation, columns, height)| {
            let columns = columns.ceil().min(count) as usize;
            let lines = test.len().div_ceil(columns) as f64;
            let place = |at: usize| {
                [
                    0.05 + 0.9 * ((at % columns) as f64 + 0.5) / columns as f64,
                    height - (height - 0.05) * ((at / columns) as f64 + 0.5) / lines,
                ]
            };
            self.rows.stones_at(test, (0..test.len()).map(place)).staggered().only(orientation)
        })
    }
}

fn box_label(icon: Icon, words: &str) -> [Mark; 4] {
    let lock = |at| Mark::new(Role::Honest, Shape::Icons(icon, vec![at])).size(1.25).key("lock");
    [
        lock([0.07, 0.72]).only(Orientation::Wide),
        lock([0.5, 0.89]).only(Orientation::Narrow),
        Mark::label(Role::Honest, [0.135, 0.72], Anchor::Start, words)
            .strong()
            .only(Orientation::Wide),
        Mark::label(Role::Honest, [0.5, 0.73], Anchor::Centre, "test rows")
            .strong()
            .only(Orientation::Narrow),
    ]
}

fn follow_ring(at: [f64; 2]) -> Mark {
    Mark::new(Role::Guess, Shape::Rings(vec![at])).size(1.4).key("followed")
}
