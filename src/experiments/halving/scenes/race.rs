//! One run of successive halving. A candidate is a tile as wide as its rows, so a rung's width is
//! its work: fewer and fewer candidates share the same width.

use chart::{Anchor, Figure, Mark, Role, Shape, Tile};
use lab::tasks::Jobs;
use lab::{Result, SceneView, Step};
use ml::stats::sort_by_value;
use tuning::{Budget, FirstRung, Rung, Trial, halving_schedule};

use super::work::Work;
use crate::experiments::halving::searches::{CLASSES, SearchRun};
use crate::experiments::halving::settings::{SearchKind, Settings};
use crate::experiments::halving::words::{share_of_random, shortfall};
use crate::experiments::parts::percent;

/// The share of a rung's height that its label takes, and where its tiles end.
const LABEL: f64 = 0.38;
const FOOT: f64 = 0.95;

/// Steps alternate between scoring a rung and cutting it. The last finishes the random search.
struct Race<'a> {
    run: &'a SearchRun,
    rungs: Vec<Rung>,
    step: usize,
}

pub fn view(settings: &Settings, step: Step, jobs: Jobs) -> Result<SceneView> {
    let run = SearchRun::new(SearchKind::Exhaust, settings, jobs, 0);
    if run.search.rounds.is_empty() {
        return Ok(super::without_rungs(&run).hint(super::factor_hint(settings)));
    }
    let budget = Budget { rows: run.search.rows, folds: settings.folds, classes: CLASSES };
    let rungs = halving_schedule(settings.trials, settings.factor, FirstRung::Exhaust, budget)?;
    let cuts = rungs[1..].iter().flat_map(|next| {
        let keep = match next.candidates {
            1 => "Keep the best one".into(),
            count => format!("Keep the best {}", text::count(count)),
        };
        [keep, format!("Score on {} rows", text::count(next.rows))]
    });
    let labels: Vec<String> = cuts.chain(["Finish random search".into()]).collect();
    let race = Race { run: &run, rungs, step: step.up_to(labels.len()) };
    let random =
        (race.step == labels.len()).then(|| SearchRun::new(SearchKind::Random, settings, jobs, 0));

    let rounds = run.search.rounds.iter().take(race.rung() + 1);
    let refit = if race.is_over() { run.search.rows as f64 } else { 0.0 };
    let spent = rounds.map(|round| round.training_rows).sum::<f64>() + refit;
    let work = Work::new(settings, run.search.rows, spent, random.is_some());
    let caption = race.caption(&work, random.as_ref());
    let figures = [
        race.figure().summary(race.summary()).place([0.0, 0.0, 0.73, 1.0], [0.0, 0.0, 1.0, 0.75]),
        work.figure().place([0.76, 0.0, 1.0, 1.0], [0.0, 0.76, 1.0, 1.0]),
    ];
    let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
    Ok(SceneView::new(caption, figures)
        .steps(race.step, &labels)
        .hint(super::factor_hint(settings)))
}

impl Race<'_> {
    /// The latest rung to be scored.
    fn rung(&self) -> usize {
        (self.step / 2).min(self.rungs.len() - 1)
    }

    fn is_over(&self) -> bool {
        self.rung() + 1 == self.rungs.len()
    }

    fn caption(&self, work: &Work, random: Option<&SearchRun>) -> String {
        let Rung { candidates, rows } = self.rungs[self.rung()];
        let (count, rows) = (text::plural(candidates, "candidate"), text::count(rows));
        if let Some(random) = random {
            let outcome = match self.run.regret(random) {
                Some(regret) if regret > 0.0 => {
                    format!(" Its winner is {} below the best.", shortfall(regret))
                }
                Some(_) => " It finds the best candidate.".into(),
                None => String::new(),
            };
            let share = share_of_random(work.halving, work.random);
            return format!("[Successive halving](halving) needs {share}.{outcome}");
        }
        match self.rungs.get(self.rung() + 1) {
            None => format!(
                "[The winner](halving) is scored on {rows} rows. With the same work, \
                 [random search](random) has tried {} of {}.",
                text::count(work.random_candidates()),
                text::plural(self.rungs[0].candidates, "candidate")
            ),
            Some(next) if self.step % 2 == 1 => format!(
                "Sort them by score and [keep {}](halving). No more work goes to the rest.",
                text::count(next.candidates)
            ),
            _ if self.step == 0 => format!(
                "Each tile is [a candidate](halving), coloured by its score. All {candidates} start \
                 on only {rows} rows."
            ),
            _ => format!(
                "The next round, or rung, has [{count}](halving) on {rows} rows each. More rows \
                 give a more reliable score."
            ),
        }
    }

    fn summary(&self) -> String {
        let rungs = self.rungs[..=self.rung()].iter().map(|rung| {
            let count = text::plural(rung.candidates, "candidate");
            format!("{count} on {} rows", text::count(rung.rows))
        });
        format!("The rungs so far: {}.", text::list(&rungs.collect::<Vec<_>>(), "and"))
    }

    /// A rung's trials from left to right, each with whether it is still in the race.
    fn order(&self, rung: usize) -> Vec<(&Trial, bool)> {
        let (rounds, is_last) = (&self.run.search.rounds, rung + 1 == self.rungs.len());
        let is_kept = |trial: &Trial| match self.run.search.winner() {
            Some(winner) if is_last => winner.config == trial.config,
            _ => self.run.path(&trial.config).len() > rung + 1,
        };
        // A later rung lists its candidates from worst to best.
        let trials = rounds[rung].trials.iter().rev();
        if !rounds[rung].finished() || !(is_last || self.step > 2 * rung) {
            return trials.map(|trial| (trial, true)).collect();
        }
        let mut order: Vec<_> = trials.map(|trial| (trial, is_kept(trial))).collect();
        sort_by_value(&mut order, |(trial, _)| -trial.signed_score);
        sort_by_value(&mut order, |&(_, is_kept)| (!is_kept).into());
        order
    }

    fn figure(&self) -> Figure {
        let rounds = &self.run.search.rounds;
        let scores = || self.run.search.trials().map(Trial::mean);
        let (low, high) = (scores().fold(1.0, f64::min), scores().fold(0.0, f64::max));
        let id = |trial: &Trial| {
            rounds[0].trials.iter().position(|own| own.config == trial.config).unwrap_or(0)
        };
        let (mut marks, front) = (Vec::new(), self.rung().min(rounds.len() - 1));
        for (rung, &Rung { candidates, rows }) in self.rungs.iter().enumerate() {
            let (top, width) = (-(rung as f64), rows as f64);
            let tile = |slot: usize, fill: f64| {
                let left = slot as f64 * width;
                let edges = [left, left + width, top - FOOT, top - LABEL];
                Tile { edges, fill, text: String::new() }
            };
            let words =
                format!("{} × {} rows", text::plural(candidates, "candidate"), text::count(rows));
            let label = Mark::label(Role::Ink, [0.0, top - 0.55 * LABEL], Anchor::Start, words);
            let label = label.key(format!("rung {rung}"));
            marks.push(if rung == self.rung() { label.strong() } else { label.faint() });
            if rung > front {
                let slots = (0..candidates).map(|slot| tile(slot, f64::NAN));
                let empty = Mark::new(Role::Neutral, Shape::Tiles(slots.collect()));
                marks.push(empty.key(format!("empty rung {rung}")));
                continue;
            }
            let order = self.order(rung);
            for (role, name, kept) in
                [(Role::Neutral, "Dropped", false), (Role::Halving, "Kept", true)]
            {
                let own = || order.iter().enumerate().filter(|(_, entry)| entry.1 == kept);
                let tiles = own().map(|(slot, (trial, _))| {
                    let fill = (trial.mean() - low) / (high - low).max(0.01);
                    let text = match trial.mean() {
                        score if score.is_nan() => String::new(),
                        score if candidates > 10 => text::whole(100.0 * score),
                        score if candidates > 5 => text::percent(score, 0),
                        score => percent(score),
                    };
                    tile(slot, if kept { fill } else { 0.5 * fill }).text(text)
                });
                let tips = own().map(|(_, (trial, _))| super::tip(trial));
                // A candidate travels on to its latest rung, and leaves a copy on each earlier one.
                let key =
                    if kept && rung < front { format!("copy {rung}") } else { "candidate".into() };
                marks.push(
                    Mark::new(role, Shape::Tiles(tiles.collect()))
                        .named(format!("{name} on rung {}", rung + 1))
                        .key(key)
                        .ids(own().map(|(_, (trial, _))| id(trial)))
                        .tips(tips.collect()),
                );
            }
        }
        let widest = self.rungs.iter().map(|rung| rung.candidates * rung.rows).max().unwrap_or(1);
        let depth = self.rungs.len().max(3) as f64;
        Figure::blank("exhaust", "The candidates on each rung", [0.0, widest as f64], [-depth, 0.0])
            .marks(marks)
    }
}
