#lang racket/base
;; Recognising a submission's tests in its source, and putting them under the driver's control.

;; Forms that are put into a student's module need names that its language does not bind.
(require (only-in racket/base [#%plain-app driver:app] [#%plain-lambda driver:lambda] [begin driver:begin]
                  [quote driver:quote])
         "hooks.rkt")

(provide head-name         ; syntax -> string
         is-test?          ; syntax -> boolean, of a top-level form
         runs-at-once?     ; syntax -> boolean: whether it is a test that would run as the file loads
         needs-control?    ; syntax -> boolean: whether `controlled` has more to do than to seed it
         mentions-checks?  ; any -> boolean, of source as data
         controlled        ; syntax -> (listof syntax): what a top-level form becomes
         seeded)           ; syntax -> syntax

(define RACKUNIT
  "test-(case|begin|equal\\?|true|false)|check(-(not-)?(eq\\?|eqv\\?|equal\\?|true|false|exn)|-pred|-=|-match)?")
(define RUNNING-TEST (pregexp (format "^(test|run-tests|generate-report|~a)$" RACKUNIT)))
(define CHECK
  (pregexp (format "^(~a|check-(expect|within|error|random|satisfied|member-of|range|property|regexp-match))$" RACKUNIT)))
(define TEST #rx"^check-|^begin-for-test$|^module[+]$")
;; Expressions that often hold checks.
(define HOLDER #px"^(for\\*?|for-each|map|let\\*?|letrec|local|when|unless|parameterize|check-regexp-match)$")

(define (head-name form)
  (syntax-case form ()
    [(head . _) (identifier? #'head) (symbol->string (syntax-e #'head))]
    [_ ""]))

(define (is-test? form) (regexp-match? TEST (head-name form)))
(define (runs-at-once? form) (regexp-match? RUNNING-TEST (head-name form)))

(define (mentions-checks? datum)
  (and (list? datum)
       (pair? datum)
       (not (eq? (car datum) 'quote))
       (or (and (symbol? (car datum)) (regexp-match? CHECK (symbol->string (car datum))))
           (ormap mentions-checks? datum))))

(define (holds-checks? form)
  (and (regexp-match? HOLDER (head-name form)) (mentions-checks? (syntax->datum form))))

(define (needs-control? form)
  (or (runs-at-once? form) (holds-checks? form)))

(define (call procedure . arguments)
  #`(driver:app (driver:quote #,procedure) #,@arguments))

(define (controlled form)
  (define (as-test form [otherwise void])
    (list (call (λ (test) ((or (current-test-runner) otherwise) test)) #`(driver:lambda () #,form))))
  (syntax-case form ()
    [(_ suite . _)
     (equal? (head-name form) "run-tests")
     (as-test (call (λ (suite) ((current-suite-runner) suite)) #'suite))]
    [_ (member (head-name form) '("test" "run-tests" "generate-report")) '()]
    [_ (runs-at-once? form) (as-test form)]
    [_ (as-test form (λ (test) (test)))]))

;; `check-random` takes its seed from the clock.
(define (seeded form)
  (syntax-case form ()
    [(head one other)
     (equal? (head-name form) "check-random")
     (let ([side (λ (side) #`(driver:begin #,(call (λ () ((current-seeder)))) #,side))])
       (datum->syntax form (list #'head (side #'one) (side #'other)) form form))]
    [_ form]))
