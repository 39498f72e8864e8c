//! A short checksum for text. The same text has the same checksum on every platform and in every release.

const FNV_OFFSET_BASIS: u32 = 0x811c_9dc5;
const FNV_PRIME: u32 = 0x0100_0193;
const LONG_FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const LONG_FNV_PRIME: u64 = 0x0100_0000_01b3;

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

/// Works like [`checksum`] with 64 bits and sixteen digits, for telling many thousands of texts apart.
pub fn long_checksum(text: &str) -> String {
    let mut hash = LONG_FNV_OFFSET_BASIS;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(LONG_FNV_PRIME);
    }
    format!("{hash:016x}")
}
