#lang racket/base
;; What a submission's compiled module calls as it runs. These do nothing special unless its own tests are being run.

(provide current-line-listener   ; (path natural -> void): a top-level form is about to run
         current-statement-runner ; (or/c #f ((-> any) -> any)): it runs each top-level expression
         current-test-runner     ; (or/c #f ((-> any) -> any)): it runs each top-level form that holds rackunit's checks
         current-suite-runner    ; (any -> any): it runs what `run-tests` is given
         current-seeder)         ; (-> void): it is called before each side of a `check-random`

(define current-line-listener (make-parameter void))
(define current-statement-runner (make-parameter #f))
(define current-test-runner (make-parameter #f))
(define current-suite-runner (make-parameter void))
(define current-seeder (make-parameter void))
