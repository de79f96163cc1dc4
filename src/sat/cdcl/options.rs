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
    /// A call is hard once it has met more conflicts than this.
    pub easy_conflicts: u64,
    /// Added to the formula's size, in literals, wherever that sets an interval.
    pub least_size: u64,
    /// Ticks for each literal in the first focused phase. Later phases grow linearly.
    pub mode_ticks: u64,
    /// The length of a stable phase, relative to the focused one before it.
    pub stable_percent: u64,
    /// The unit of the Luby sequence, in conflicts.
    pub stable_restart_interval: u64,
    /// What is left of a score after one conflict.
    pub score_decay: f64,
    /// The variables in reasons are not bumped if they outnumber those of the conflict by more than this.
    pub reason_side_ratio: usize,
    /// Stable conflicts between rephasings grow by this.
    pub rephase_interval: u64,
    /// Ticks for each literal before the first simplification.
    pub simplify_ticks: u64,
    /// What each simplification adds to that.
    pub simplify_delay: u64,
    /// Steps for each literal that a technique of simplification may take.
    pub simplify_steps: u64,
    /// The clauses of a variable that has more are not searched for subsumed ones or for gates.
    pub subsume_occurrences: u32,
    /// A variable with more pairs of clauses to resolve stays.
    pub eliminate_pairs: u64,
    /// So does one with a longer resolvent.
    pub resolvent_len: usize,
    /// Clauses that an elimination may add in the first round.
    pub growth_first: usize,
    /// What each round adds to that.
    pub growth_step: usize,
    /// The most that it becomes.
    pub growth_limit: usize,
    /// Ticks for each literal before the first vivification. The gap grows with the root of their number.
    pub vivify_ticks: u64,
    /// Vivification of learnt clauses, relative to search.
    pub vivify_percent: u64,
    /// That of given clauses.
    pub vivify_given_percent: u64,
    /// Longer clauses are not vivified: each takes quadratic time, and they consist mostly of selectors.
    pub vivify_len: usize,
    /// The least that a clause is expected to cost, which bounds how many are sorted.
    pub vivify_clause_ticks: u64,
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
            easy_conflicts: 100,
            least_size: 20000,
            mode_ticks: 15,
            stable_percent: 100,
            stable_restart_interval: 1024,
            score_decay: 0.95,
            reason_side_ratio: 10,
            rephase_interval: 1000,
            simplify_ticks: 10,
            simplify_delay: 100,
            simplify_steps: 30,
            subsume_occurrences: 1000,
            eliminate_pairs: 2000,
            resolvent_len: 50,
            growth_first: 0,
            growth_step: 4,
            growth_limit: 16,
            vivify_ticks: 300,
            vivify_percent: 10,
            vivify_given_percent: 3,
            vivify_len: 60,
            vivify_clause_ticks: 200,
        }
    }
}
