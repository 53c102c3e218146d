//! The nodes that wait to be split, largest gain first.

/// A binary heap of gains and node numbers. Equal gains leave in the order of Python's `heapq`,
/// which decides which node gets a tree's last split.
#[derive(Default)]
pub struct Queue(Vec<(f64, usize)>);

impl Queue {
    pub fn push(&mut self, gain: f64, node: usize) {
        self.0.push((gain, node));
        self.raise(self.0.len() - 1);
    }

    /// The last entry replaces the first, sinks all the way to the bottom, and rises again.
    pub fn pop(&mut self) -> Option<usize> {
        let heap = &mut self.0;
        let (_, node) = (!heap.is_empty()).then(|| heap.swap_remove(0))?;
        let mut position = 0;
        while let Some(left) = heap.get(2 * position + 1) {
            let goes_right = heap.get(2 * position + 2).is_some_and(|right| right.0 >= left.0);
            let child = 2 * position + 1 + usize::from(goes_right);
            heap.swap(position, child);
            position = child;
        }
        self.raise(position);
        Some(node)
    }

    fn raise(&mut self, mut position: usize) {
        while position > 0 && self.0[position].0 > self.0[(position - 1) / 2].0 {
            self.0.swap(position, (position - 1) / 2);
            position = (position - 1) / 2;
        }
    }
}
