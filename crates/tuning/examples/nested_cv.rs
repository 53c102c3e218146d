//! Tunes an SVC on the wine table, and estimates how well that tuning does on new rows.
//!
//! Run it with `cargo run -p overtune-tuning --example nested_cv`.

use std::error::Error;

use ml::data::Bundled;
use ml::learn::{LearnerKind, Pipeline};
use ml::split::Splitter;
use tuning::{DirectScorer, Model, Space, Tuner};

fn main() -> Result<(), Box<dyn Error>> {
    let data = Bundled::named("wine").ok_or("no such table")?.dataset()?;
    let pipeline = Pipeline { scale: true, keep: None };
    let model = Model { pipeline, ..Model::classifier(LearnerKind::Svc, 0) };
    let scorer = DirectScorer { sample: &data.into(), model };

    let space = Space::parse(r#"{"C": [0.1, 1, 10], "gamma": [0.01, 0.1, 1]}"#, model.learner)?;
    let folds = |seed| Splitter::Stratified { folds: 5, shuffle: Some(seed) };
    let tuner = Tuner::grid(space, folds(0));

    let search = tuner.search(&scorer, &[])?;
    let winner = search.winner().ok_or("the search did not finish")?;
    println!("{} won with a cross-validated accuracy of {:.4}", winner.config, winner.mean());

    let estimate = tuner.nested_cv(&scorer, folds(1))?.checked()?.estimate();
    println!("The nested estimate is {:.4} ± {:.4}", estimate.mean, estimate.se);
    Ok(())
}
