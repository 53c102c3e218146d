//! Runs the stages of reading.

use crate::description::{ClassCount, ColumnRole, ColumnType, Description, ExclusionReason};
use crate::diagnostic::{CellProblem, Diagnostic};
use crate::distribution::Distribution;
use crate::options::{ColumnOverride, ReadOptions};
use crate::overrides::{OverrideSet, Overrides};
use crate::raw::RawTable;
use crate::roles::Doubt;
use crate::text_column::TextColumn;
use crate::typed::TypedTable;
use crate::words::shortened;
use crate::{column, convention, labels, limits, overrides, roles, target};

const HEAD_ROWS: usize = 8;
/// A very wide table shows fewer rows.
const HEAD_CELLS: usize = 20_000;

/// What is unsettled about a column until the target is known.
struct Open {
    problem: Option<Diagnostic>,
    /// Whether "NA" is a label. It is asked where rows or other missing cells depend on it.
    missing: Option<Diagnostic>,
    has_other_missing: bool,
    numbering: Option<Doubt>,
}

/// Fails only if the text cannot be split into rows and columns. Any later diagnostic is part of
/// the description, so that it can be shown beside what was understood.
pub fn read(file: &[u8], options: &ReadOptions) -> Result<TypedTable, Diagnostic> {
    let RawTable { layout, names, columns: mut cells, numbers, offsets } =
        RawTable::split(file, options, 2, limits::MAX_CELLS)?;
    let Overrides { sets, missing, diagnostic } = overrides::resolve(&names, options);
    let head = head(&cells);
    let blank = |(position, cells)| overrides::blank_missing(cells, position, &missing);
    let blanked: Vec<_> = cells.iter_mut().enumerate().map(blank).collect();
    let conventions = convention::infer(&cells, layout.separator, options);
    let mut description = Description { layout, head, ..Description::default() };
    let (mut values, mut labels, mut open) = (Vec::new(), Vec::new(), Vec::new());
    let mut texts = 0;
    for (position, (cells, blanked)) in cells.into_iter().zip(blanked).enumerate() {
        let (name, overrides) = (&names[position], sets[position]);
        let mut parsed = column::parse(name, &cells, &conventions[position], overrides, options);
        let (role, numbering) = roles::decide(&parsed, position, &description.layout, overrides);
        let ask = |(problem, row)| offsets.diagnostic(problem, row, name, &cells);
        let copies = |row| cells.iter().filter(|&cell| cell == cells.get(row)).count();
        open.push(Open {
            problem: parsed.problem.map(ask),
            missing: parsed.doubtful_missing.map(|row| ask((CellProblem::AmbiguousMissing, row))),
            has_other_missing: parsed.doubtful_missing.is_some_and(|row| {
                cells.get(row).len() == 2 && copies(row) < parsed.column.missing
            }),
            numbering,
        });
        parsed.column.role = role;
        parsed.column.replacements.extend(blanked);
        texts += parsed.labels.len() + parsed.column.replacements.len();
        limits::check_labels(texts, numbers.len())?;
        values.push(parsed.values);
        labels.push(parsed.labels);
        description.columns.push(parsed.column);
    }
    let (options, rows) = (options.clone(), Vec::new());
    let mut table = TypedTable {
        description,
        options,
        values,
        labels,
        numbers,
        rows,
        target: None,
        groups: None,
    };
    let checked = table.settle(&sets, &open);
    table.describe_columns();
    let description = &mut table.description;
    let question = open.into_iter().enumerate().find_map(|(position, open)| {
        let column = &description.columns[position];
        let is_asked = column.is_used() && (!column.is_feature() || open.has_other_missing);
        let is_needed = column.is_used() || description.order == Some(position);
        open.problem.filter(|_| is_needed).or(open.missing.filter(|_| is_asked))
    });
    let size = || limits::check_cells(description).err();
    description.diagnostic = diagnostic.or(question).or(checked.err()).or_else(size);
    Ok(table)
}

fn head(columns: &[TextColumn]) -> Vec<Vec<String>> {
    let rows = (HEAD_CELLS / columns.len()).clamp(1, HEAD_ROWS).min(columns[0].count());
    (0..rows).map(|row| columns.iter().map(|cells| shortened(cells.get(row))).collect()).collect()
}

impl TypedTable {
    /// Fixes the target and the rows, and checks that something can be learned from them.
    fn settle(&mut self, sets: &[OverrideSet], open: &[Open]) -> Result<(), Diagnostic> {
        let position = target::choose(&mut self.description, &self.values)?;
        let columns = &mut self.description.columns;
        let has_classes =
            columns[position].kind == ColumnType::Text || columns[position].distinct <= 10;
        let (mut question, last, target) =
            (Ok(()), columns.len() - 1, columns[position].name.clone());
        for (at, column) in columns.iter_mut().enumerate().filter(|(_, column)| !column.is_used()) {
            let Some(doubt) = open[at].numbering else { continue };
            match roles::is_measurement(
                doubt,
                &self.values[at],
                &self.values[position],
                has_classes,
            ) {
                // The target was chosen while the last column was taken for a numbering.
                Some(true) | None if at == last && self.options.target.is_none() => {
                    let columns = [target.clone(), column.name.clone()];
                    question = Err(Diagnostic::AmbiguousTarget { columns });
                }
                Some(true) => column.role = ColumnRole::Quantity,
                Some(false) => {}
                None => {
                    question = Err(Diagnostic::AmbiguousNumbering { column: column.name.clone() })
                }
            }
        }
        for (at, column) in columns.iter_mut().enumerate() {
            // A preview stands for rows that it has not seen, in which the column may vary.
            if self.options.preview
                && column.role == ColumnRole::Excluded(ExclusionReason::Constant)
            {
                let is_text = column.kind == ColumnType::Text;
                column.role = if is_text { ColumnRole::Category } else { ColumnRole::Quantity };
            }
            if column.role == ColumnRole::Category && !sets[at].has(ColumnOverride::ExactLabels) {
                labels::blank_placeholder(column, &mut self.values[at], &mut self.labels[at]);
            }
        }
        let ordered =
            self.choose_rows(position, sets.iter().position(|set| set.has(ColumnOverride::Order)));
        let target = self.make_target(position, sets[position].has(ColumnOverride::Categorical))?;
        let classes = target.class_names().iter().zip(target.class_counts());
        self.description.classes =
            classes.map(|(name, rows)| ClassCount { name: name.clone(), rows }).collect();
        self.target = Some(target);
        question.and(ordered).and(check_features(&self.description))
    }

    fn describe_columns(&mut self) {
        let order = self.description.order;
        for (at, column) in self.description.columns.iter_mut().enumerate() {
            column.distribution =
                Distribution::of(&self.values[at], &self.labels[at], column.distinct);
            if !column.is_used() && order != Some(at) {
                column.replacements = Vec::new();
            }
        }
    }
}

fn check_features(description: &Description) -> Result<(), Diagnostic> {
    if description.features().next().is_some() {
        return Ok(());
    }
    let could_be_included = |role| match role {
        ColumnRole::Excluded(reason) => {
            !matches!(reason, ExclusionReason::Ignored | ExclusionReason::Empty)
        }
        _ => false,
    };
    let column = description.columns.iter().find(|column| could_be_included(column.role));
    Err(Diagnostic::NoFeatures { excluded: column.map(|column| column.name.clone()) })
}
