//! Reads a stream of bits, as both Jstris's actions and the compression around them are.

/// Reads the bits of a list of values in order, starting with the most significant bit of each.
pub struct BitReader<'a> {
    values: &'a [u8],
    /// The number of bits of each value that belong to the stream. They are its lowest.
    bits_per_value: usize,
    /// The number of bits that have been read.
    position: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(values: &'a [u8], bits_per_value: usize) -> BitReader<'a> {
        BitReader { values, bits_per_value, position: 0 }
    }

    pub fn remaining_bits(&self) -> usize {
        self.values.len() * self.bits_per_value - self.position
    }

    /// Reads a number of 1 to 32 bits whose most significant bit comes first, or `None` at the end.
    pub fn read(&mut self, bit_count: u32) -> Option<u32> {
        let mut number = 0;
        for _ in 0..bit_count {
            let value = self.values.get(self.position / self.bits_per_value)?;
            let shift = self.bits_per_value - 1 - self.position % self.bits_per_value;
            number = number << 1 | u32::from(value >> shift & 1);
            self.position += 1;
        }
        Some(number)
    }

    /// Works like [`BitReader::read`], for a number whose least significant bit comes first.
    pub fn read_reversed(&mut self, bit_count: u32) -> Option<u32> {
        Some(self.read(bit_count)?.reverse_bits() >> (u32::BITS - bit_count))
    }
}
