use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use lab::Choice;
use ml::learn::Config;
use ml::stats;
use tuning::Round;

use super::searches::{self, SearchRun, SeedRuns};
use super::settings::SearchKind;
use crate::experiments::parts::{self, Bar, surface};

/// The same for every search, so that their rungs can be compared.
fn rows_axis(runs: &[&SearchRun]) -> Axis {
    let firsts = runs.iter().filter_map(|run| run.search.rounds.first());
    let min_rows = firsts.map(|round| round.rows).min().unwrap_or(10) as f64;
    let max_rows = runs.iter().map(|run| run.search.rows).max().unwrap_or(0) as f64;
    Axis::log("Rows on the rung")
        .format(Format::Whole)
        .range(min_rows / 1.5, 1.5 * max_rows.max(min_rows))
}

/// Each candidate's line across the rungs that it reached.
pub fn rung_scores(run: &SearchRun, seed_runs: &SeedRuns) -> Figure {
    let rounds = &run.search.rounds;
    let path = |config: &Config| -> Vec<[f64; 2]> {
        let on = |round: &Round| {
            Some([
                round.rows as f64,
                round.trials.iter().find(|trial| trial.config == *config)?.mean(),
            ])
        };
        rounds.iter().map_while(on).collect()
    };
    let survivors = rounds.iter().skip(1).take(1).flat_map(|round| &round.trials);
    let mut marks: Vec<Mark> = survivors
        .map(|trial| Mark::new(Role::Neutral, Shape::Line(path(&trial.config))).faint())
        .collect();
    let points = rounds
        .iter()
        .flat_map(|round| round.trials.iter().map(|trial| [round.rows as f64, trial.mean()]));
    let tips: Vec<_> = run.search.trials().map(surface::tip).collect();
    marks.push(
        Mark::new(Role::Neutral, Shape::Dots(points.collect()))
            .named("Candidate")
            .unlisted()
            .tips(tips),
    );
    let winner_path = run.search.winner().map_or_else(Vec::new, |winner| path(&winner.config));
    marks.push(Mark::new(Role::Halving, Shape::Line(winner_path.clone())).named("Winner").strong());
    marks.push(Mark::new(Role::Halving, Shape::Dots(winner_path)).named("Winner"));

    let counts: Vec<String> = rounds.iter().map(|round| round.trials.len().to_string()).collect();
    let mut summary = format!("Candidates on each rung: {}.", counts.join(", "));
    if let Some((best, winner)) = seed_runs.best().zip(run.search.winner()) {
        let best_path = path(&best.config);
        let (end, full_data) =
            (best_path[best_path.len() - 1], [run.search.rows as f64, best.mean()]);
        marks.push(
            Mark::new(Role::Truth, Shape::Means(vec![[full_data[0], full_data[1], f64::NAN]]))
                .named("Best on full data"),
        );
        if best.config != winner.config {
            let outcome = format!("dropped at {} rows", text::whole(end[0]));
            marks.extend([
                Mark::new(Role::Truth, Shape::Line(best_path)),
                Mark::new(
                    Role::Truth,
                    Shape::Segments(vec![[end[0], end[1], full_data[0], full_data[1]]]),
                )
                .dashed()
                .faint(),
                Mark::new(Role::Truth, Shape::Rings(vec![end])),
                Mark::label(Role::Truth, full_data, Anchor::Left, format!("the best, {outcome}")),
            ]);
            summary += &format!(" The best candidate is {outcome}.");
        }
    }
    let halvings: Vec<&SearchRun> = seed_runs.runs.iter().filter(|run| run.is_halving()).collect();
    let scores: Vec<f64> = halvings
        .iter()
        .flat_map(|run| run.search.trials())
        .chain(seed_runs.best())
        .map(|trial| trial.mean())
        .collect();
    let y = Axis::linear("CV accuracy").format(Format::Fixed(3)).include(&scores);
    let title = format!("{}: {}", run.kind.label(), counts.join(" → "));
    let figure =
        Figure::new(run.kind.word(), title, rows_axis(&halvings), y).marks(marks).summary(summary);
    if halvings.len() == 1 || run.kind == SearchKind::Chosen && halvings.len() == 3 {
        figure
    } else {
        figure.half().height(280)
    }
}

pub fn costs(runs: &[&SearchRun]) -> [Figure; 2] {
    let chart = |id, title, label, pick: fn((f64, f64)) -> f64| {
        let bar = |run: &&SearchRun| Bar {
            name: run.kind.label().into(),
            role: run.role,
            value: pick(run.cost()),
            text: text::whole(pick(run.cost())),
        };
        let y = Axis::linear(label).format(Format::Whole).bare();
        parts::bars(id, title, y, &runs.iter().map(bar).collect::<Vec<_>>()).height(190)
    };
    [
        chart("fits", "Counted in fits", "Fits", |cost| cost.0),
        chart("training-rows", "Counted in work", "Training rows", |cost| cost.1),
    ]
}

pub fn brackets(run: &SearchRun) -> Figure {
    let brackets: Vec<&[Round]> =
        run.search.rounds.chunk_by(|one, next| one.bracket == next.bracket).collect();
    let mut marks = Vec::new();
    for (band, rounds) in brackets.iter().enumerate() {
        let at = |round: &Round| [round.rows as f64, band as f64];
        let tip = |round: &Round| {
            let best = round.best().map_or(f64::NAN, |trial| trial.mean());
            format!(
                "{} on {} rows; the best scores {}",
                text::plural(round.trials.len(), "candidate"),
                text::count(round.rows),
                text::fixed(best, 3)
            )
        };
        let points: Vec<[f64; 2]> = rounds.iter().map(at).collect();
        marks.push(Mark::new(Role::Hyperband, Shape::Line(points.clone())).faint());
        marks.push(
            Mark::new(Role::Hyperband, Shape::Dots(points))
                .named("Rung")
                .unlisted()
                .tips(rounds.iter().map(tip).collect()),
        );
        marks.extend(rounds.iter().map(|round| {
            Mark::label(Role::Ink, at(round), Anchor::Above, round.trials.len().to_string())
        }));
        let holds_winner = |round: &&Round| {
            run.search.winner().is_some_and(|winner| round.trials.contains(winner))
        };
        marks.extend(
            rounds
                .last()
                .filter(holds_winner)
                .map(|round| Mark::new(Role::Ink, Shape::Rings(vec![at(round)])).named("Winner")),
        );
    }
    let starts: Vec<String> =
        brackets.iter().map(|rounds| rounds[0].trials.len().to_string()).collect();
    let y = Axis::bands("", (1..=brackets.len()).map(|bracket| format!("Bracket {bracket}")));
    Figure::new(
        "hyperband",
        "Hyperband hedges: candidates on each rung of each bracket",
        rows_axis(&[run]),
        y,
    )
    .height(70 + 42 * brackets.len().clamp(2, 12) as u32)
    .marks(marks)
    .summary(format!("The brackets start {} candidates.", text::list(&starts, "and")))
}

pub fn regrets(all_seeds: &[SeedRuns]) -> Figure {
    let halvings: Vec<&SearchRun> =
        all_seeds[0].runs.iter().filter(|run| run.is_halving()).collect();
    let shortfalls = |run: &SearchRun| {
        searches::regrets(all_seeds, run.kind).iter().map(|regret| -regret).collect::<Vec<_>>()
    };
    let swarms = halvings.iter().enumerate().flat_map(|(slot, run)| {
        parts::swarm(run.role, run.kind.label(), slot as f64, 0.4, &shortfalls(run))
            .map(Mark::unlisted)
    });
    let means = halvings.iter().map(|run| {
        format!("{}: {}.", run.kind.label(), text::signed(stats::mean(&shortfalls(run)), 3))
    });
    let y = Axis::linear("Its pick minus the best, on full data")
        .format(Format::Signed(3))
        .include(&[-0.02, 0.0]);
    Figure::new(
        "seeds",
        "What halving gives up, one dot for each seed",
        Axis::bands("", halvings.iter().map(|run| run.kind.label())),
        y,
    )
    .marks([Mark::new(Role::Truth, Shape::Horizontal(0.0)).named("Kept the best").dashed()])
    .marks(swarms)
    .summary(format!("Mean shortfall. {}", means.collect::<Vec<_>>().join(" ")))
}
