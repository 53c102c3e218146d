//! Which features a node may split on.

/// A partial shuffle of one list, whose order persists from node to node.
#[derive(Clone, Default)]
pub struct FeatureDraw {
    state: u32,
    /// Features that are constant in the node come first.
    order: Vec<u32>,
}

impl FeatureDraw {
    pub fn restart(&mut self, seed: u32, features: usize) {
        self.state = seed.max(1);
        self.order.clear();
        self.order.extend(0..features as u32);
    }

    /// Marsaglia's xorshift, truncated to 31 bits.
    fn below(&mut self, limit: usize) -> usize {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 17;
        self.state ^= self.state << 5;
        ((self.state & u32::MAX >> 1) % limit as u32) as usize
    }

    /// Draws `budget` features, and more until one `varies`. The `inherited` constants of the
    /// node's ancestors use up draws without being looked at. Returns how many constants the
    /// node's children inherit.
    pub fn draw(
        &mut self,
        budget: usize,
        inherited: usize,
        mut varies: impl FnMut(usize) -> bool,
    ) -> usize {
        let (mut spent, mut wasted) = (0, 0);
        // The features that are neither drawn nor known to be constant.
        let mut fresh = inherited..self.order.len();
        while !fresh.is_empty() && (spent < budget || fresh.end == self.order.len()) {
            spent += 1;
            let undrawn_constants = inherited - wasted;
            let pick = self.below(undrawn_constants + fresh.len());
            let Some(offset) = pick.checked_sub(undrawn_constants) else {
                wasted += 1;
                continue;
            };
            let index = fresh.start + offset;
            let feature = self.order[index];
            if varies(feature as usize) {
                fresh.end -= 1;
                self.order.swap(index, fresh.end);
            } else {
                self.order.swap(index, fresh.start);
                fresh.start += 1;
            }
        }
        fresh.start
    }
}
