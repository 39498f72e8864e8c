//! Numbers that look random but are the same in every frame, for placing sparks and confetti.

use std::hash::{DefaultHasher, Hash, Hasher};

/// Returns four numbers from 0 to 65,535 for the particle with this `index`, in an effect that `seed`
/// identifies.
pub fn scatter(seed: u32, index: u32) -> [u32; 4] {
    let mut hasher = DefaultHasher::new();
    (seed, index).hash(&mut hasher);
    let bits = hasher.finish();
    [0, 16, 32, 48].map(|shift| u32::from((bits >> shift) as u16))
}
