//! A short checksum for text. The same text has the same checksum on every platform and in every release.

const FNV_OFFSET_BASIS: u32 = 0x811c_9dc5;
const FNV_PRIME: u32 = 0x0100_0193;

/// Returns the 32-bit FNV-1a hash of `text` as eight hexadecimal digits.
///
/// These hashes are stored in players' files, so the algorithm must never change.
pub fn checksum(text: &str) -> String {
    let mut hash = FNV_OFFSET_BASIS;
    for byte in text.bytes() {
        hash = (hash ^ u32::from(byte)).wrapping_mul(FNV_PRIME);
    }
    format!("{hash:08x}")
}
