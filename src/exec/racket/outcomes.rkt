#lang racket/base
;; What the two test libraries make of one test. They are loaded only if the submission has loaded them.

(require racket/list racket/string "blame.rkt")

(provide (struct-out outcome)
         take-teaching-tests!  ; -> (listof (-> void)): those that were defined since the last call
         with-outcomes         ; (-> any) -> (listof outcome): one for each test that the thunk runs
         error-words           ; any -> string: the failure of a test that raised this value
         run-rackunit-suite)   ; any -> void, inside `with-outcomes`

;; `failure` is #f for a pass, and otherwise ends the sentence "this test fails: ". `line` may be #f.
(struct outcome (failure line))

(define current-report (make-parameter void))

(define TEACHING (collection-file-path "test-engine.rkt" "test-engine" #:fail (λ (_) #f)))
(define RACKUNIT (collection-file-path "main.rkt" "rackunit" #:fail (λ (_) #f)))

;; It is given a file, since looking for a library by its name takes far longer than a test.
(define (is-loaded? file) (and file (module-declared? (make-resolved-module-path (simplify-path file)) #f)))

;; A name that has a contract is compiled afresh by each `dynamic-require`.
(define (exports-of library)
  (define found (make-hasheq))
  (λ (name) (hash-ref! found name (λ () (dynamic-require library name)))))

(define teaching (exports-of 'test-engine/test-engine))
(define rackunit (exports-of 'rackunit))

(define (take-teaching-tests!)
  (cond
    [(is-loaded? TEACHING)
     (define tests (reverse ((teaching 'test-object-tests) ((teaching 'current-test-object)))))
     ((teaching 'initialize-test-object!))
     (map (λ (test) (λ () (run-teaching-test test))) tests)]
    [else '()]))

(define (run-teaching-test test)
  (test)
  (define failed ((teaching 'test-object-failed-checks) ((teaching 'current-test-object))))
  ((teaching 'initialize-test-object!))
  ((current-report) (outcome (and (pair? failed) (teaching-failure ((teaching 'failed-check-reason) (car failed)))) #f)))

(define (with-outcomes thunk)
  (define found '())
  (define (report one) (set! found (cons one found)))
  (define (around test)
    (report (with-handlers ([(λ (_) #t) raised-outcome]) (test) (outcome #f #f))))
  (parameterize ([current-report report])
    (if (is-loaded? RACKUNIT)
        (parameterize ([(rackunit 'current-check-around) around]
                       [(rackunit 'current-test-case-around) (λ (test) (around (λ () (as-one-test test))))])
          (thunk))
        (thunk)))
  (reverse found))

;; The checks of a test case are not tests of their own.
(define (as-one-test test)
  (parameterize ([(rackunit 'current-check-around) (λ (check) (check))]) (test)))

(define (run-rackunit-suite suite)
  (for ([result (as-one-test (λ () (flatten ((rackunit 'run-test) suite))))])
    ((current-report)
     (cond
       [((rackunit 'test-failure?) result) (raised-outcome ((rackunit 'test-failure-result) result))]
       [((rackunit 'test-error?) result) (raised-outcome ((rackunit 'test-error-result) result))]
       [else (outcome #f #f)]))))

(define (raised-outcome raised)
  (cond
    [((rackunit 'exn:test:check?) raised)
     (define (info name)
       (for/first ([one ((rackunit 'exn:test:check-stack) raised)] #:when (eq? ((rackunit 'check-info-name) one) name))
         (one-line ((dynamic-require 'rackunit/private/check-info 'info-value->string) ((rackunit 'check-info-value) one)))))
     (define line (regexp-match #px":(\\d+):\\d+$" (or (info 'location) "")))
     (outcome (if (and (info 'expected) (info 'actual))
                  (difference (info 'expected) (info 'actual))
                  (format "`~a` did not hold" (info 'name)))
              (and line (string->number (cadr line))))]
    [else (outcome (error-words raised) #f)]))

(define (error-words raised)
  (format "it stopped with an error: ~a" (one-line (describe raised))))

(define (one-line text)
  (define line (string-normalize-spaces (relative text)))
  (if (> (string-length line) 160) (string-append (substring line 0 157) "...") line))

(define (shown value)
  (one-line (parameterize ([error-print-width 120]) (format "~e" value))))

(define (difference expected actual)
  (cond [(not (equal? expected actual)) (format "it expected ~a, but got ~a" expected actual)]
        [(regexp-match? #rx"image" expected) "the two images differ"]
        [else (format "the two values differ, though both are printed as ~a" actual)]))

;; The library's reasons are transparent structures. The first field of each is its place.
(define (teaching-failure reason)
  (define fields (cddr (vector->list (struct->vector reason))))
  (define (field index) (shown (list-ref fields index)))
  (case (object-name reason)
    [(unequal) (difference (field 1) (field 0))]
    [(not-within) (format "it expected a value within ~a of ~a, but got ~a" (field 2) (field 1) (field 0))]
    [(not-mem) (format "it expected one of ~a, but got ~a" (field 1) (field 0))]
    [(not-range) (format "it expected a number from ~a to ~a, but got ~a" (field 1) (field 2) (field 0))]
    [(satisfied-failed) (format "~a does not satisfy the predicate" (field 0))]
    [(expected-error) (format "it expected an error, but got ~a" (field 1))]
    [(incorrect-error incorrect-error/markup)
     (format "it expected the error ~a, but got the error ~a" (field 0) (shown (describe (second fields))))]
    [else (cond [(findf exn? fields) => error-words] [else "what it checks does not hold"])]))
