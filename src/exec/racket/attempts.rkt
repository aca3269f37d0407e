#lang racket/base
;; Running a submission's top-level forms. One that fails only for some random numbers is given
;; others, as a student would press Run again. The referee then meets that fault in play.

(require "hooks.rkt" "records.rkt" "runaway.rkt")

(provide chance               ; -> vector: it changes whenever a random number is drawn
         attempt-definition   ; symbol (-> any) (any -> void) (boolean -> void) -> any
         attempt-statement    ; (-> any) -> any, for a top-level expression
         forget-constants!    ; -> void, before the files are run again
         student-redraw!)     ; (listof symbol) -> void: works out these constants again, as a new run would

(define MOST-ATTEMPTS 24)

(struct constant (name thunk set))

;; Every constant from the first that drew a random number, newest first.
(define redraws '())

(define (chance) (pseudo-random-generator->vector (current-pseudo-random-generator)))

;; `set` changes its variable. `tell` is told whether it was made from a placeholder.
(define (attempt-definition name thunk set tell)
  (define before (chance))
  (define value (attempt-expression thunk))
  (tell (used-placeholder?))
  (when (or (pair? redraws) (not (equal? before (chance))))
    (set! redraws (cons (constant name thunk set) redraws)))
  value)

(define (forget-constants!)
  (set! redraws '()))

(define (attempt-statement thunk)
  ((or (current-statement-runner) attempt-expression) thunk))

(define (attempt-expression thunk)
  (forget-placeholder!)
  (attempt thunk redraws))

(define (student-redraw! names)
  (for ([one (reverse redraws)] #:when (memq (constant-name one) names))
    ((constant-set one) ((constant-thunk one)))))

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
         (for ([one (reverse redraws)])
           ((constant-set one) (attempt (constant-thunk one) '()))))
       (again (add1 attempts))])))
