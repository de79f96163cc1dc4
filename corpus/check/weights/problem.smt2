; jointly smt2.v1
(set-option :produce-unsat-cores true)
(set-logic ALL)
(declare-const retention_days Int)
(assert (<= 1 retention_days 3650))
(assert (! (not (<= retention_days 364)) :named audit-retention))
(assert (! (<= retention_days 180) :named privacy-limit))
(assert (! (<= (* retention_days 20) 2000) :named storage-budget))
(check-sat)
