; jointly smt2.v1
(set-option :produce-unsat-cores true)
(set-logic ALL)
(declare-const main.zone Int)
(assert (<= 0 main.zone 1))
(assert (! (= main.zone 1) :named west-covered))
(assert (! (= main.zone 0) :named main-east))
(check-sat)
