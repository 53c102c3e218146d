use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape};
use ml::learn::Config;
use ml::stats;
use tuning::Round;

use super::race::{self, Entrant, Race};
use crate::experiments::parts::{self, Bar, surface};

/// The same for every search, so that their rungs can be compared.
fn rows_axis(entrants: &[&Entrant]) -> Axis {
    let firsts = entrants.iter().filter_map(|entrant| entrant.search.rounds.first());
    let fewest = firsts.map(|round| round.rows).min().unwrap_or(10) as f64;
    let most = entrants.iter().map(|entrant| entrant.search.rows).max().unwrap_or(0) as f64;
    Axis::log("Rows on the rung").format(Format::Whole).range(fewest / 1.5, 1.5 * most.max(fewest))
}

/// Each candidate's line across the rungs that it reached.
pub fn ladder(entrant: &Entrant, race: &Race) -> Figure {
    let rounds = &entrant.search.rounds;
    let path = |config: &Config| -> Vec<[f64; 2]> {
        let on = |round: &Round| {
            Some([
                round.rows as f64,
                round.trials.iter().find(|trial| trial.config == *config)?.mean(),
            ])
        };
        rounds.iter().map_while(on).collect::<Vec<_>>()
    };
    let survivors = rounds.iter().skip(1).take(1).flat_map(|round| &round.trials);
    let mut marks: Vec<Mark> = survivors
        .map(|trial| Mark::new(Role::Neutral, Shape::Line(path(&trial.config))).faint())
        .collect();
    let points = rounds
        .iter()
        .flat_map(|round| round.trials.iter().map(|trial| [round.rows as f64, trial.mean()]));
    let tips = entrant.search.trials().map(surface::tip).collect::<Vec<_>>();
    marks.push(
        Mark::new(Role::Neutral, Shape::Dots(points.collect::<Vec<_>>()))
            .named("Candidate")
            .unlisted()
            .tips(tips),
    );
    let won = entrant.search.winner().map_or_else(Vec::new, |winner| path(&winner.config));
    marks.push(Mark::new(Role::Halving, Shape::Line(won.clone())).named("Winner").strong());
    marks.push(Mark::new(Role::Halving, Shape::Dots(won)).named("Winner"));

    let counts: Vec<String> = rounds.iter().map(|round| round.trials.len().to_string()).collect();
    let mut summary = format!("Candidates on each rung: {}.", counts.join(", "));
    if let Some((best, winner)) = race.best().zip(entrant.search.winner()) {
        let own = path(&best.config);
        let (end, goal) = (own[own.len() - 1], [entrant.search.rows as f64, best.mean()]);
        marks.push(
            Mark::new(Role::Truth, Shape::Means(vec![[goal[0], goal[1], f64::NAN]]))
                .named("Best on full data"),
        );
        if best.config != winner.config {
            let fate = format!("dropped at {} rows", text::whole(end[0]));
            marks.extend([
                Mark::new(Role::Truth, Shape::Line(own)),
                Mark::new(Role::Truth, Shape::Segments(vec![[end[0], end[1], goal[0], goal[1]]]))
                    .dashed()
                    .faint(),
                Mark::new(Role::Truth, Shape::Rings(vec![end])),
                Mark::label(Role::Truth, goal, Anchor::Left, format!("the best, {fate}")),
            ]);
            summary += &format!(" The best candidate is {fate}.");
        }
    }
    let halvings: Vec<&Entrant> = race.entrants.iter().filter(|own| own.is_halving()).collect();
    let scores: Vec<f64> = halvings
        .iter()
        .flat_map(|own| own.search.trials())
        .chain(race.best())
        .map(|trial| trial.mean())
        .collect();
    let y = Axis::linear("CV accuracy").format(Format::Fixed(3)).include(&scores);
    let title = format!("{}: {}", entrant.label, counts.join(" → "));
    let figure =
        Figure::new(entrant.name, title, rows_axis(&halvings), y).marks(marks).summary(summary);
    if halvings.len() == 1 || entrant.name == "chosen" && halvings.len() == 3 {
        figure
    } else {
        figure.half().height(280)
    }
}

pub fn costs(entrants: &[&Entrant]) -> [Figure; 2] {
    let chart = |id, title, label, pick: fn((f64, f64)) -> f64| {
        let bar = |own: &&Entrant| Bar {
            name: own.label.into(),
            role: own.role,
            value: pick(own.cost()),
            text: text::whole(pick(own.cost())),
        };
        let y = Axis::linear(label).format(Format::Whole).bare();
        parts::bars(id, title, y, &entrants.iter().map(bar).collect::<Vec<_>>()).height(190)
    };
    [
        chart("fits", "Counted in fits", "Fits", |cost| cost.0),
        chart("training-rows", "Counted in work", "Training rows", |cost| cost.1),
    ]
}

pub fn brackets(entrant: &Entrant) -> Figure {
    let brackets: Vec<&[Round]> =
        entrant.search.rounds.chunk_by(|one, next| one.bracket == next.bracket).collect();
    let mut marks = Vec::new();
    for (lane, rounds) in brackets.iter().enumerate() {
        let at = |round: &Round| [round.rows as f64, lane as f64];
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
                .tips(rounds.iter().map(tip).collect::<Vec<_>>()),
        );
        marks.extend(rounds.iter().map(|round| {
            Mark::label(Role::Ink, at(round), Anchor::Above, round.trials.len().to_string())
        }));
        let holds_winner = |round: &&Round| {
            entrant.search.winner().is_some_and(|winner| round.trials.contains(winner))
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
        rows_axis(&[entrant]),
        y,
    )
    .height(70 + 42 * brackets.len().clamp(2, 12) as u32)
    .marks(marks)
    .summary(format!("The brackets start {} candidates.", text::list(&starts, "and")))
}

pub fn regrets(races: &[Race]) -> Figure {
    let halvings: Vec<&Entrant> =
        races[0].entrants.iter().filter(|entrant| entrant.is_halving()).collect();
    let shortfalls = |entrant: &Entrant| {
        race::regrets(races, entrant.name).iter().map(|regret| -regret).collect::<Vec<_>>()
    };
    let swarms = halvings.iter().enumerate().flat_map(|(slot, entrant)| {
        parts::swarm(entrant.role, entrant.label, slot as f64, 0.4, &shortfalls(entrant))
            .map(Mark::unlisted)
    });
    let means = halvings.iter().map(|entrant| {
        format!("{}: {}.", entrant.label, text::signed(stats::mean(&shortfalls(entrant)), 3))
    });
    let y = Axis::linear("Its pick minus the best, on full data")
        .format(Format::Signed(3))
        .include(&[-0.02, 0.0]);
    Figure::new(
        "seeds",
        "What halving gives up, one dot for each seed",
        Axis::bands("", halvings.iter().map(|own| own.label)),
        y,
    )
    .marks([Mark::new(Role::Truth, Shape::Horizontal(0.0)).named("Kept the best").dashed()])
    .marks(swarms)
    .summary(format!("Mean shortfall. {}", means.collect::<Vec<_>>().join(" ")))
}
