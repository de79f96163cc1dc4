//! Every tunable. None can change an answer, so tests shorten them until small formulas reach rare code.

#[derive(Clone, Debug)]
pub(super) struct Options {
    /// Ticks between looks at the deadline and the interrupt flag.
    pub poll_ticks: u64,
    /// A backjump over more levels than this undoes one level instead.
    pub longest_jump: u32,
    /// How deep minimisation follows reasons.
    pub minimize_depth: u32,
    /// Resolution steps that shrinking may take for each literal that it might remove.
    pub shrink_steps: usize,
    /// The fewest conflicts between restarts.
    pub restart_interval: u64,
    /// Restart when recent glue exceeds the long-run average by this factor.
    pub restart_margin: f64,
    /// The conflicts that the recent average of glue spans.
    pub fast_window: f64,
    /// The conflicts that the long-run average spans.
    pub slow_window: f64,
    /// Assignments that restarts may undo for each conflict.
    pub restart_credit: usize,
    /// Further assignments that restarts may undo for each one that a conflict undid.
    pub restart_credit_ratio: usize,
    /// Conflicts before the first reduction. The gap grows with the square root of their number.
    pub reduce_interval: u64,
    /// The share of unprotected learnt clauses that a reduction deletes.
    pub reduce_percent: usize,
    /// Clauses of at most this glue survive `tier1_lifetime` reductions without being used.
    pub tier1_glue: u32,
    /// At most 31, where ages stop counting.
    pub tier1_lifetime: u32,
    /// Clauses of at most this glue survive `tier2_lifetime` reductions without being used.
    pub tier2_glue: u32,
    pub tier2_lifetime: u32,
    /// Ticks of search, for each word of the arena, between sweeps for given clauses that are satisfied for good.
    pub sweep_ticks: u64,
    /// Waste too small to clean up: dead entries in the queue or the watch pool, assignments lost before regrouping.
    pub slack: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            poll_ticks: 1 << 16,
            longest_jump: 100,
            minimize_depth: 200,
            shrink_steps: 16,
            restart_interval: 2,
            restart_margin: 1.1,
            fast_window: 33.0,
            slow_window: 1e4,
            restart_credit: 50,
            restart_credit_ratio: 1,
            reduce_interval: 1000,
            reduce_percent: 75,
            tier1_glue: 2,
            tier1_lifetime: 30,
            tier2_glue: 6,
            tier2_lifetime: 2,
            sweep_ticks: 20,
            slack: 1 << 14,
        }
    }
}
