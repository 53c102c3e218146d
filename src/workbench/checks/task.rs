//! The checks as one task, since only workers hold the table.

use std::sync::Arc;

use checks::{ColumnKind, Finding, FindingKind, Folds, Study, StudyColumn};
use lab::tasks::{Task, WorkerCache};
use ml::learn::{FitShape, Metric};
use serde::{Deserialize, Serialize};
use table::{ColumnRole, ColumnType, Description, quoted};

use crate::scoring::{Source, memory};
use crate::user_table::{LoadedTable, UserTable};
use crate::workbench::choices::SplitterName;
use crate::workbench::plan::TuningPlan;

/// The most parts that are taken from the end of a name.
const MAX_STEM_PARTS: usize = 4;
/// A column with fewer labels has no stem that could mark subjects.
const MIN_STEM_LABELS: usize = 12;
/// Stems are tried in this many columns, since each has to be sorted several times.
const MAX_STEM_COLUMNS: usize = 12;

#[derive(Serialize, Deserialize)]
pub struct ChecksTask {
    table: UserTable,
    uses_groups: bool,
    in_time_order: bool,
    metric: Metric,
    positive: u32,
    seed: u32,
    /// Seconds and bytes.
    #[serde(skip)]
    cost: (f64, f64),
}

#[derive(Default, Serialize, Deserialize)]
pub struct ChecksOutcome {
    /// Their columns are the table's, and their rows are numbered as in the file.
    pub findings: Vec<Finding>,
    /// A name and its stem, quoted, if a stem marks subjects.
    pub stem_example: [String; 2],
}

impl ChecksTask {
    pub fn new(loaded: &LoadedTable, table: &Description, plan: &TuningPlan, seed: u32) -> Self {
        let width = table.width();
        let cells = table.layout.rows as f64 * table.columns.len() as f64;
        let rows = table.rows.min(checks::row_budget(width, table.classes.len())) as f64;
        let fitted = rows * width as f64;
        let shape = FitShape { train: rows as usize, test: rows as usize, ..plan.shape };
        let probes = checks::probes(table.task_type())
            .map(|probe| probe.bytes(FitShape { columns: width.min(checks::MAX_WIDTH), ..shape }));
        let probes = probes.into_iter().fold(0.0, f64::max);
        Self {
            table: loaded.user_table.clone(),
            uses_groups: plan.splitter.uses_groups(),
            in_time_order: plan.splitter == SplitterName::Time,
            metric: plan.metric(),
            positive: plan.linear.positive,
            seed,
            // Screening and a few fits; the columns, their order, and a fold's copies.
            cost: (
                2e-8 * cells + 2e-5 * rows + 1e-7 * fitted,
                loaded.user_table.size.columns
                    + memory::splits(table.rows)
                    + 48.0 * fitted
                    + probes,
            ),
        }
    }

    /// `None` if the table cannot be used, which the run reports.
    fn check(&self, cache: &WorkerCache) -> Option<ChecksOutcome> {
        let sample = Source::Table(self.table.clone()).load(cache).ok()?;
        // A large table is not in the cache, and so is not copied.
        let mut table = Arc::unwrap_or_clone(self.table.read(cache).ok()?);
        let mut positions: Vec<usize> = (0..table.description.columns.len()).collect();
        positions.retain(|&at| table.description.columns[at].role != ColumnRole::Target);
        let values: Vec<Vec<f64>> = positions.iter().map(|&at| table.take_values(at)).collect();
        let mut with_stems = 0;
        let describe = |place: usize| {
            let (position, labels) = (positions[place], table.labels(positions[place]));
            let has_stems = labels.len() >= MIN_STEM_LABELS && with_stems < MAX_STEM_COLUMNS;
            with_stems += usize::from(has_stems);
            let parts = 1..=if has_stems { MAX_STEM_PARTS } else { 0 };
            let stems = parts.map(|parts| table::stem_codes(labels, parts)).collect();
            column(&table.description.columns[position], &values[place], stems)
        };
        let columns: Vec<StudyColumn> = (0..positions.len()).map(describe).collect();
        let keys: Vec<f64> = sample.data.groups.iter().flatten().map(|&key| key.into()).collect();
        let groups = table.description.position(ColumnRole::Groups);
        let folds = match positions.iter().position(|&at| Some(at) == groups) {
            _ if self.in_time_order => Folds::Time,
            Some(column) if self.uses_groups => Folds::Grouped { column, keys: &keys },
            _ => Folds::Shuffled,
        };
        let mut findings = checks::run(&Study {
            columns: &columns,
            target: &sample.data.y,
            folds,
            metric: self.metric,
            positive: self.positive,
            seed: self.seed,
            probes: checks::probes(sample.data.y.task_type()),
        });
        let (numbers, mut stem_example) = (table.row_numbers(), Default::default());
        for finding in &mut findings {
            match (&mut finding.kind, finding.column) {
                (FindingKind::Cells { rows, .. }, _) => {
                    rows.iter_mut().for_each(|row| *row = numbers[*row])
                }
                (&mut FindingKind::Subjects { stem: parts @ 1.., .. }, Some(place)) => {
                    let first = *values[place].iter().find(|value| !value.is_nan())?;
                    stem_example = match table.labels(positions[place]).get(first as usize) {
                        Some(label) => [label, table::stem(label, parts)].map(quoted),
                        None => [first, (first / 10_f64.powi(parts as i32)).floor()]
                            .map(|number| text::fixed(number, 0)),
                    };
                }
                _ => {}
            }
            finding.column = finding.column.map(|place| positions[place]);
        }
        Some(ChecksOutcome { findings, stem_example })
    }
}

impl Task for ChecksTask {
    const KIND: &'static str = "checks";
    type Outcome = ChecksOutcome;

    fn run(&self, cache: &WorkerCache) -> ChecksOutcome {
        self.check(cache).unwrap_or_default()
    }

    fn seconds(&self) -> f64 {
        self.cost.0
    }

    fn bytes(&self) -> f64 {
        Source::Table(self.table.clone()).bytes(self.cost.1)
    }

    fn shared_bytes(&self) -> f64 {
        self.table.size.held
    }
}

fn column<'a>(column: &table::Column, values: &'a [f64], stems: Vec<Vec<f64>>) -> StudyColumn<'a> {
    let kind = match column.kind {
        _ if column.role == ColumnRole::Category => ColumnKind::Category,
        ColumnType::Text => ColumnKind::Category,
        ColumnType::Date { .. } => ColumnKind::Date,
        _ => ColumnKind::Quantity,
    };
    StudyColumn { values, kind, is_feature: column.is_feature(), distinct: column.distinct, stems }
}
