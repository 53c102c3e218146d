//! Splitting any number of classes by Gini impurity or entropy: sort the rows, then sweep.

use std::f64::consts::LN_2;

use super::column::Column;
use super::recipe::Rules;
use super::sort::{Entry, Sorter};
use super::splitter::{Group, Split, Splitter, merit, partition};

struct Best<'c> {
    merit: f64,
    column: &'c Column,
    /// The keys on either side of the threshold.
    between: [u32; 2],
    sides: [Group; 2],
}

#[derive(Clone, Copy)]
struct Row {
    class: u32,
    weight: u32,
}

/// One class's weight on each side of the threshold.
type Sides = [u32; 2];

pub struct ManyClasses {
    rows: Vec<Row>,
    /// The node's weight in each class, and which classes have any.
    totals: Vec<u32>,
    present: Vec<usize>,
    weight: u32,
    sides: Vec<Sides>,
    /// w·log₂w for each whole weight w, once entropy is asked for.
    information: Vec<f64>,
    sorter: Sorter,
    spare: Vec<u32>,
}

impl ManyClasses {
    pub fn new(labels: &[u32], classes: usize) -> Self {
        Self {
            rows: labels.iter().map(|&class| Row { class, weight: 1 }).collect(),
            totals: vec![0; classes],
            present: Vec::new(),
            weight: 0,
            sides: vec![[0; 2]; classes],
            information: Vec::new(),
            sorter: Sorter::default(),
            spare: vec![0; labels.len()],
        }
    }

    /// The class weights come in ascending order of class, which the rounding of entropy needs.
    fn group(&self, weight: u32, entropy: bool, of_class: impl Fn(usize) -> u32) -> Group {
        let weight = f64::from(weight);
        let classes = self.present.iter().map(|&class| f64::from(of_class(class)));
        if !entropy {
            return Group::gini(weight, classes.map(|own| own * own).sum());
        }
        let shares = classes.filter(|&own| own > 0.0).map(|own| own / weight);
        let impurity = shares.fold(0.0, |sum, share| sum - share * (libm::log(share) / LN_2));
        Group { weight, impurity }
    }

    /// Moves the threshold through the sorted rows. Both criteria are a sum over classes of some
    /// `term` of their weights, so a step changes one term a side. That estimates the merit, and
    /// only thresholds within rounding of the best are worked out in full.
    fn sweep<'c, const ENTROPY: bool>(
        &mut self,
        column: &'c Column,
        min_leaf: usize,
        best: &mut Option<Best<'c>>,
    ) {
        let information = &self.information[..];
        let term = |weight: u32| match ENTROPY {
            true => information[weight as usize],
            false => f64::from(weight as i32) * f64::from(weight as i32),
        };
        let (mut left_terms, mut right_terms, mut left_weight) = (0.0, 0.0, 0);
        for &class in &self.present {
            self.sides[class] = [0, self.totals[class]];
            right_terms += term(self.totals[class]);
        }
        let entries = &self.sorter.entries[..=self.sorter.entries.len() - min_leaf];
        let total = f64::from(self.weight);
        let slack = 1e-13 * total * (total + 100.0);
        let floor_under = |merit: f64| merit - slack + if ENTROPY { 0.0 } else { total };
        let mut floor = best.as_ref().map_or(f64::NEG_INFINITY, |best| floor_under(best.merit));
        for (passed, &[entry, next]) in entries.array_windows::<2>().enumerate() {
            let Row { class, weight } = self.rows[entry.row()];
            let [left, right] = self.sides[class as usize];
            self.sides[class as usize] = [left + weight, right - weight];
            left_terms += term(left + weight) - term(left);
            right_terms += term(right - weight) - term(right);
            left_weight += weight;
            let weights = [left_weight, self.weight - left_weight];
            let [left, right] = weights.map(|weight| f64::from(weight as i32));
            let contends = match ENTROPY {
                true => left_terms + right_terms - term(weights[0]) - term(weights[1]) >= floor,
                false => left_terms * right + right_terms * left >= floor * left * right,
            };
            if contends && passed + 1 >= min_leaf && column.separates(entry.key(), next.key()) {
                let sides = match ENTROPY {
                    true => [0, 1].map(|side| {
                        self.group(weights[side], true, |class| self.sides[class][side])
                    }),
                    false => [Group::gini(left, left_terms), Group::gini(right, right_terms)],
                };
                let merit = merit(sides);
                if best.as_ref().is_none_or(|best| merit > best.merit) {
                    let between = [entry, next].map(Entry::key);
                    *best = Some(Best { merit, column, between, sides });
                    floor = floor_under(merit);
                }
            }
        }
    }
}

impl Splitter for ManyClasses {
    fn reweigh(&mut self, weights: &[u32]) {
        self.rows.iter_mut().zip(weights).for_each(|(row, &weight)| row.weight = weight);
    }

    fn open(&mut self, rows: &[u32], rules: &Rules) -> Group {
        self.present.drain(..).for_each(|class| self.totals[class] = 0);
        self.weight = 0;
        for &row in rows {
            let Row { class, weight } = self.rows[row as usize];
            self.totals[class as usize] += weight;
            self.weight += weight;
        }
        self.present.extend((0..self.totals.len()).filter(|&class| self.totals[class] > 0));
        self.group(self.weight, rules.entropy, |class| self.totals[class])
    }

    fn split<'c>(
        &mut self,
        rows: &mut [u32],
        drawn: &[&'c Column],
        rules: &Rules,
    ) -> Option<Split<'c>> {
        if rules.entropy && self.information.is_empty() {
            let information = |weight: f64| weight * libm::log2(weight.max(1.0));
            self.information = (0..=self.rows.len()).map(|w| information(w as f64)).collect();
        }
        let mut best = None;
        for &column in drawn {
            self.sorter.load(&column.keys, rows);
            self.sorter.sort(column.bits);
            match rules.entropy {
                true => self.sweep::<true>(column, rules.min_leaf, &mut best),
                false => self.sweep::<false>(column, rules.min_leaf, &mut best),
            }
        }
        let Best { column, between: [lower, higher], sides, .. } = best?;
        let left_rows = partition(rows, &mut self.spare, |row| column.keys[row] <= lower);
        Some(Split { column, threshold: column.threshold(lower, higher), left_rows, sides })
    }

    fn answer(&self, tests: &[u32], totals: &mut [f64]) {
        for &class in &self.present {
            let share = f64::from(self.totals[class]) / f64::from(self.weight);
            for &test in tests {
                totals[test as usize * self.totals.len() + class] += share;
            }
        }
    }
}
