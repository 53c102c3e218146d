//! One setting of the switches, and the word that stands for it.

use std::fmt;

use serde::{Deserialize, Serialize};

pub const MEASUREMENTS: [&str; 12] = [
    "Age", "Weight", "Pulse", "Glucose", "Sleep", "Iron", "Steps", "Height", "Sodium", "Pressure",
    "Calcium", "Oxygen",
];
pub const NEIGHBOURS: [usize; 6] = [1, 3, 5, 7, 9, 15];
const LETTERS: &str = "abcdefghijkl";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    pub neighbours: usize,
    pub on: [bool; MEASUREMENTS.len()],
}

impl Attempt {
    pub const START: Self = Self { neighbours: 5, on: [true; MEASUREMENTS.len()] };

    /// Reads what `to_string` writes, such as "5abdl".
    pub fn parse(word: &str) -> Option<Self> {
        let (number, letters) = word.split_at(word.find(|own: char| !own.is_ascii_digit())?);
        let mut on = [false; MEASUREMENTS.len()];
        for letter in letters.chars() {
            on[LETTERS.find(letter)?] = true;
        }
        let neighbours = number.parse().ok().filter(|count| NEIGHBOURS.contains(count))?;
        Some(Self { neighbours, on })
    }

    /// A model needs a measurement, so the last one stays on.
    pub fn switched(self, column: usize) -> Self {
        let mut on = self.on;
        on[column] = !on[column];
        if on.contains(&true) { Self { on, ..self } } else { self }
    }

    pub fn columns(self) -> Vec<usize> {
        (0..self.on.len()).filter(|&column| self.on[column]).collect()
    }

    pub fn names(self) -> String {
        self.columns().into_iter().map(|column| MEASUREMENTS[column]).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let letters: String =
            LETTERS.chars().zip(self.on).filter_map(|(letter, on)| on.then_some(letter)).collect();
        write!(out, "{}{letters}", self.neighbours)
    }
}
