#lang racket/base
;; Running a submission's top-level forms. One that fails only for some random numbers is given
;; others, as a student would press Run again. The referee then meets that fault in play.

(require "runaway.rkt")

(provide attempt-definition   ; (-> any) (any -> void) -> any, given how to set its variable later
         attempt-expression)  ; (-> any) -> any

(define MOST-ATTEMPTS 24)

;; Thunks that work out each definition again, from the first that drew a random number. Newest first.
(define redraws '())

(define (chance) (pseudo-random-generator->vector (current-pseudo-random-generator)))

(define (attempt-definition thunk set)
  (define before (chance))
  (define value (attempt-expression thunk))
  (when (or (pair? redraws) (not (equal? before (chance))))
    (set! redraws (cons (λ () (set (attempt thunk '()))) redraws)))
  value)

(define (attempt-expression thunk)
  (attempt thunk redraws))

;; The last attempt is left to fail in its own way.
(define (attempt thunk redraws)
  (let again ([attempts 1])
    (define before (chance))
    (define (has-drawn?) (not (equal? before (chance))))
    (define outcome
      (with-handlers ([(λ (raised) (and (exn:fail? raised) (or (has-drawn?) (pair? redraws)))) values])
        (call-watched (λ () (call-with-values thunk list)))))
    (cond
      [(list? outcome) (apply values outcome)]
      [(or (= attempts MOST-ATTEMPTS) (not (or (has-drawn?) (pair? redraws)))) (thunk)]
      [else
       (when (or (even? attempts) (not (has-drawn?)))
         (for ([redraw (reverse redraws)]) (redraw)))
       (again (add1 attempts))])))
