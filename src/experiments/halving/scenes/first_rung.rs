//! The scores on each rung, and how far the best candidate gets, as the first rung is lowered.

use chart::{Anchor, Axis, Figure, Format, Mark, Role, Shape, Swarm, Tile};
use lab::tasks::Jobs;
use lab::{Hint, Result, SceneView, Step};
use tuning::Trial;

use crate::experiments::halving::searches::{self, CLASSES, SearchRun, SeedRuns};
use crate::experiments::halving::settings::{SearchKind, Settings};
use crate::experiments::halving::words::shortfall;
use crate::experiments::parts::{new_seed, percent};

/// Of a rung's column, whose neighbours are one unit away.
const WIDTH: f64 = 0.92;

pub fn view(settings: &Settings, _: Step, jobs: Jobs) -> Result<SceneView> {
    let seeds = SeedRuns::repeat(&[SearchKind::Random, SearchKind::Chosen], settings, jobs);
    let (random, run) = (&seeds[0].runs[0], &seeds[0].runs[1]);
    let smallest = (2 * CLASSES * settings.folds) as f64;
    let largest = (settings.rows as f64 / 8.0).round().max(2.0 * smallest);
    let hint =
        Hint::on(Settings::first_rung).label("Rows on the first rung").slider(smallest, largest);
    let Some(first) = run.search.rounds.first() else {
        return Ok(super::without_rungs(run).hint(hint));
    };
    let caption = caption(run, random);
    let rungs = scores(run, random);
    let mut figures = vec![rungs.summary(lab::caption::plain(&caption))];
    if settings.repetitions > 1 {
        figures[0].place = [[0.0, 0.0, 1.0, 0.8]; 2];
        figures.push(tally(&seeds, settings.repetitions));
    }
    Ok(SceneView::new(caption, figures)
        .hint(Hint { automatic: Some(text::count(first.rows)), ..hint })
        .buttons("Dataset", [new_seed("Another dataset", settings.seed)]))
}

fn caption(run: &SearchRun, random: &SearchRun) -> String {
    let rounds = &run.search.rounds;
    let start = text::plural(rounds[0].rows, "row");
    let Some((best, regret)) = random.search.winner().zip(run.regret(random)) else {
        return format!("Each dot is one candidate on one rung. The first rung has {start}.");
    };
    if regret <= 0.0 {
        return format!(
            "From {start}, [the winner](halving) is [the best candidate](truth). Now give the first \
             rung fewer rows."
        );
    }
    let reached = run.path(&best.config).len();
    let fate = match run.first_cut_tie() {
        _ if reached == rounds.len() => "[The best candidate](truth) loses on the last rung".into(),
        Some(tied) if reached == 1 => {
            format!("On {start}, {tied} candidates tie, and [the best one](truth) is dropped")
        }
        _ => format!(
            "[The best candidate](truth) is dropped at {} rows",
            text::count(rounds[reached.saturating_sub(1)].rows)
        ),
    };
    format!("{fate}. On all rows, [the winner](halving) is {} worse.", shortfall(regret))
}

fn scores(run: &SearchRun, random: &SearchRun) -> Figure {
    let rounds = &run.search.rounds;
    // The column after the last rung holds the scores on all rows.
    let all_rows = rounds.len() as f64;
    let mut marks = Vec::new();
    for (rung, round) in rounds.iter().enumerate() {
        let values = round.trials.iter().map(Trial::mean).collect();
        let swarm = Swarm::vertical(values, rung as f64, WIDTH);
        marks.push(
            Mark::new(Role::Neutral, Shape::Swarm(swarm))
                .named(format!("Rung {}", rung + 1))
                .tips(round.trials.iter().map(super::tip).collect()),
        );
    }
    if let Some((best, winner)) = random.search.winner().zip(run.search.winner()) {
        let is_found = run.regret(random).is_some_and(|regret| regret <= 0.0);
        let followed = match is_found {
            true => vec![(Role::Truth, "best", winner, Anchor::Above)],
            false => vec![
                (Role::Halving, "winner", winner, Anchor::Below),
                (Role::Truth, "best", best, Anchor::Above),
            ],
        };
        for (role, name, candidate, side) in followed {
            let trials = run.path(&candidate.config).into_iter().enumerate();
            let path: Vec<[f64; 2]> =
                trials.map(|(rung, trial)| [rung as f64, trial.mean()]).collect();
            let on_all_rows = random.path(&candidate.config).first().map(|trial| trial.mean());
            let Some((&last, score)) = path.last().zip(on_all_rows) else { continue };
            let (end, is_winner) = ([all_rows, score], candidate.config == winner.config);
            let line_role = if is_winner { Role::Halving } else { role };
            marks.extend([
                Mark::new(role, Shape::Line(vec![last, end]))
                    .dashed()
                    .faint()
                    .key(format!("{name} unseen")),
                Mark::new(line_role, Shape::Line(path.clone())).key(format!("{name} path")),
                Mark::new(line_role, Shape::Dots(path))
                    .strong()
                    .size(0.85)
                    .key(format!("{name} rungs")),
                Mark::new(role, Shape::Means(vec![[all_rows, score, f64::NAN]]))
                    .named(format!("The {name}, on all rows")),
                Mark::label(role, end, side, format!("{name} {}", percent(score))).strong(),
            ]);
            if !is_winner {
                let fate =
                    if run.path(&best.config).len() == rounds.len() { "" } else { "dropped" };
                marks.push(Mark::new(role, Shape::Rings(vec![last])));
                marks.push(Mark::label(role, last, Anchor::Below, fate));
            }
        }
    }
    let names = rounds.iter().map(|round| text::count(round.rows)).chain(["all".into()]);
    let x = Axis::bands("Rows for each candidate, rung by rung", names);
    let highest = random.search.selected() + 0.05;
    let y = Axis::linear("Validation accuracy")
        .format(Format::Percent(0))
        .include(&[0.42, 0.88, highest]);
    Figure::new("chosen", "The scores on each rung", x, y).marks(marks)
}

/// A tile for each dataset, filled if the best candidate won.
fn tally(seeds: &[SeedRuns], repetitions: usize) -> Figure {
    let regrets = searches::regrets(seeds, SearchKind::Chosen);
    let found = regrets.iter().filter(|&&regret| regret <= 0.0).count();
    let heading = format!("The best wins in {found} of {}", text::plural(regrets.len(), "dataset"));
    let tile = |(slot, &regret): (usize, &f64)| {
        Tile::at(slot as f64, 0.0, if regret > 0.0 { f64::NAN } else { 1.0 })
    };
    let tiles = Shape::Tiles(regrets.iter().enumerate().map(tile).collect());
    Figure::blank("seeds", "Each dataset", [-0.5, repetitions as f64 - 0.5], [-0.5, 0.5])
        .marks([Mark::new(Role::Truth, tiles)])
        .summary(format!("{heading}."))
        .heading(Role::Truth, heading)
        .place([0.0, 0.82, 1.0, 1.0], [0.0, 0.82, 1.0, 1.0])
}
