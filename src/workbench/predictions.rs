//! The tables that have a row for each of the user's.

use std::rc::Rc;

use chart::Format;
use lab::{Table, TableRows, Value};
use ml::data::Target;
use ml::learn::Prediction;
use ml::stats;
use table::Description;

use super::final_model::NewPredictions;
use super::out_of_fold::OutOfFold;

pub fn out_of_fold(source: &Description, rows: &OutOfFold) -> Table {
    let all: Vec<&Prediction> = rows.folds.iter().map(|fold| &fold.prediction).collect();
    let cells = PredictionCells::new(source, &all);
    let columns = cells.columns(&["row", "fold", "actual"]);
    let table = Table::new("predictions", "Out-of-fold predictions", &columns)
        .format("actual", Format::Short)
        .format("prediction", Format::Short);
    let (folds, numbers) = (rows.folds.clone(), rows.row_numbers.clone());
    let make = move || {
        let mut rows = Vec::new();
        for (number, fold) in folds.iter().enumerate() {
            for (at, &row) in fold.rows.iter().enumerate() {
                let actual = match &fold.truth {
                    Target::Classes { labels, names } => names[labels[at] as usize].as_str().into(),
                    Target::Values(values) => Value::from(values[at]),
                };
                let first = vec![numbers[row].into(), (number + 1).into(), actual];
                rows.push(cells.after(first, &fold.prediction, at));
            }
        }
        stats::sort_by_value(&mut rows, |row| row[0].number().unwrap_or(f64::NAN));
        rows
    };
    Table { rows: TableRows::deferred(make), ..table }
}

pub fn of_new_rows(source: &Description, sets: &Rc<Vec<NewPredictions>>) -> Table {
    let all: Vec<&Prediction> = sets.iter().map(|set| &set.prediction).collect();
    let cells = PredictionCells::new(source, &all);
    let mut columns = cells.columns(&["row"]);
    // Each file numbers its own rows.
    let has_both = sets.len() > 1;
    columns.extend(has_both.then(|| "file".into()));
    let table = Table::new("new-predictions", "The final model's predictions", &columns)
        .format("prediction", Format::Short);
    let sets = sets.clone();
    let make = move || {
        let mut rows = Vec::new();
        for set in sets.iter() {
            let file = has_both.then_some(if set.are_new_rows { "new rows" } else { "table" });
            for (at, &number) in set.numbers.iter().enumerate() {
                let mut row = cells.after(vec![number.into()], &set.prediction, at);
                row.extend(file.map(Value::from));
                rows.push(row);
            }
        }
        rows
    };
    Table { rows: TableRows::deferred(make), ..table }
}

/// A row's prediction, then its probability for each class if any of the models has them.
struct PredictionCells {
    classes: Vec<String>,
    has_probabilities: bool,
}

impl PredictionCells {
    fn new(table: &Description, predictions: &[&Prediction]) -> Self {
        let has_any = |prediction: &&Prediction| match prediction {
            Prediction::Classes { probabilities, .. } => !probabilities.is_empty(),
            Prediction::Values(_) => false,
        };
        let classes = table.classes.iter().map(|class| class.name.clone()).collect();
        Self { classes, has_probabilities: predictions.iter().any(has_any) }
    }

    fn columns(&self, before: &[&str]) -> Vec<String> {
        let classes = self.classes.iter().filter(|_| self.has_probabilities);
        let first = before.iter().chain(&["prediction"]).map(|name| name.to_string());
        first.chain(classes.map(|name| format!("probability-{name}"))).collect()
    }

    fn after(&self, mut cells: Vec<Value>, prediction: &Prediction, row: usize) -> Vec<Value> {
        match prediction {
            Prediction::Values(values) => cells.push(values[row].into()),
            Prediction::Classes { labels, probabilities, .. } => {
                let count = if self.has_probabilities { self.classes.len() } else { 0 };
                cells.reserve_exact(count + 1);
                cells.push(self.classes[labels[row] as usize].as_str().into());
                for class in 0..count {
                    cells.push(probabilities.get(row * count + class).copied().into());
                }
            }
        }
        cells
    }
}
