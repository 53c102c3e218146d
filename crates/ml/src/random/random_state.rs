use std::collections::HashSet;

use rand_mt::Mt;

use super::bounded::{UNIFORM_STEP, masked, shuffle};

/// `numpy.random.RandomState`, which scikit-learn makes of a whole-number `random_state`.
#[derive(Clone)]
pub struct RandomState {
    words: Mt,
    /// The polar method makes normals in pairs.
    spare_normal: Option<f64>,
}

impl RandomState {
    pub fn new(seed: u32) -> Self {
        Self { words: Mt::new(seed), spare_normal: None }
    }

    /// Uniform on [0, 1).
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        let (high, low) = (self.words.next_u32() >> 5, self.words.next_u32() >> 6);
        (f64::from(high) * f64::from(1 << 26) + f64::from(low)) * UNIFORM_STEP
    }

    pub fn normal(&mut self) -> f64 {
        if let Some(spare) = self.spare_normal.take() {
            return spare;
        }
        loop {
            let (x, y) = (2.0 * self.uniform() - 1.0, 2.0 * self.uniform() - 1.0);
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                let stretch = (-2.0 * libm::log(square) / square).sqrt();
                self.spare_normal = Some(stretch * x);
                return stretch * y;
            }
        }
    }

    /// `randint(limit)`; zero when there is nothing to choose.
    #[inline]
    pub fn below(&mut self, limit: u64) -> u64 {
        let mut word = || u64::from(self.words.next_u32());
        if limit <= 1 << 32 {
            masked(limit.saturating_sub(1), word)
        } else {
            masked(limit - 1, || (word() << 32) | word())
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        shuffle(items, || self.words.next_u32());
    }

    pub fn permutation(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        self.shuffle(&mut order);
        order
    }

    /// `count` distinct numbers below `population`, or all of them if there are fewer. Like
    /// scikit-learn, this chooses its method by the share that is taken.
    pub fn sample_without_replacement(&mut self, population: u64, count: usize) -> Vec<u64> {
        let count = population.min(count as u64) as usize;
        let share = count as f64 / population as f64;
        if share <= 0.01 {
            let mut seen = HashSet::new();
            let draws = std::iter::repeat_with(|| self.below(population));
            draws.filter(|&draw| seen.insert(draw)).take(count).collect()
        } else if share < 0.99 {
            self.permutation(population as usize)[..count].iter().map(|&draw| draw as u64).collect()
        } else {
            let mut reservoir: Vec<u64> = (0..count as u64).collect();
            for newcomer in count as u64..population {
                if let Some(slot) = reservoir.get_mut(self.below(newcomer + 1) as usize) {
                    *slot = newcomer;
                }
            }
            reservoir
        }
    }
}
