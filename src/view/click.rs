//! What a click of the mouse can mean.
//!
//! While a tab bar, a list or a row of keys is drawn, it tells the [`Canvas`](super::Canvas) which of its
//! areas stands for which [`Click`]. A click is then looked up on the canvas, so no screen
//! has to work out its layout a second time.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Click {
    /// The same as pressing the key with this name, such as `enter` or `left`.
    Key(String),
    /// The tab with this index.
    Tab(usize),
    /// A row of a list. `list` tells the lists of one screen apart, and `index` counts the rows that can be
    /// selected.
    Row { list: usize, index: usize },
    /// The statistic tile with this index.
    StatTile(usize),
}
