#lang racket/base
;; Running a submission's own tests, each within limits of its own.
;;
;; Its files are run again from the top, so nothing that a referee did in this process can show. The teaching
;; languages' tests run after that, as in DrRacket. Those of rackunit run where they stand.

(require racket/list
         "attempts.rkt"
         "blame.rkt"
         "hooks.rkt"
         "limits.rkt"
         "load.rkt"
         "outcomes.rkt"
         "probes.rkt"
         "records.rkt"
         "runaway.rkt"
         (only-in "test-forms.rkt" mentions-checks?)
         (only-in "variables.rkt" mutates?))

(provide run-own-tests!  ; (listof declared) ((-> any) boolean -> any) -> void, given a way to run within a test's limits
         test-results    ; -> (listof jsexpr), of those that have been run so far
         wants-input?)   ; any -> boolean, of a raised value

;; A test that uses chance gets this many tries to pass.
(define TRIES 24)
;; Such tests are then run again for what else they reach: each this often, and all of them this often together.
(define MOST-ROUNDS 60)
(define MOST-RERUNS 600)

(struct wants-input exn:fail ())
(struct test (path line thunk))

(define results '())
(define (test-results) (reverse results))

(define (run-own-tests! files limited)
  (define source (map syntax->datum (append-map declared-forms files)))
  (define is-repeatable? (not (ormap mutates? (filter symbol? (flatten source)))))
  (define-values (path line) (values #f #f))
  (define waiting '())
  (define chancy '())
  (define seeds 0)
  (define was-seeded? #f)
  (define has-stopped? #f)

  (define (record! one outcomes [is-lucky? #f])
    (for ([each outcomes])
      (define result
        (hasheq 'file (relative (test-path one))
                'line (or (outcome-line each) (test-line one) 1)
                'failure (or (outcome-failure each) 'null)
                'lucky is-lucky?
                'placeholder (used-placeholder?)))
      (set! results (cons result results))))

  ;; test -> (or/c (listof outcome) stopped). Once one has run out of time, loops are stopped as soon as they are seen.
  (define (try one)
    (define (run)
      (with-handlers ([(λ (_) #t) (λ (raised) (list (outcome (error-words raised) #f)))])
        (with-outcomes (test-thunk one))))
    (set! seeds (add1 seeds))
    (define result (keeping-watch (λ () (limited run (not has-stopped?)))))
    (when (stopped? result)
      (set! has-stopped? #t)
      ;; How many random numbers it had drawn depends on the machine's speed.
      (random-seed seeds))
    result)

  (define (run! one)
    (define before (chance))
    (set! was-seeded? #f)
    (forget-placeholder!)
    (define result (try one))
    (define is-chancy? (and is-repeatable? (list? result) (or was-seeded? (not (equal? before (chance))))))
    (when is-chancy?
      (set! chancy (cons one chancy)))
    (cond
      [(stopped? result) (record! one (list (outcome (stop-words result) #f)))]
      [(and is-chancy? (not (passes? result)) (pass-by-luck one)) => (λ (passed) (record! one passed #t))]
      [else (record! one result)]))

  (define (pass-by-luck one)
    (let again ([tries 1])
      (define result (and (< tries TRIES) (try one)))
      (and (list? result) (if (passes? result) result (again (add1 tries))))))

  (define (reach-line! new-path new-line)
    (set! waiting (append (reverse (map (λ (thunk) (test path line thunk)) (take-teaching-tests!))) waiting))
    (set!-values (path line) (values new-path new-line)))

  ;; Checks that are met outside any test, such as those in a function that the file calls, count too.
  (define (run-form thunk)
    (define outcomes (with-outcomes thunk))
    (record! (test path line void) outcomes))

  ;; A top-level expression may start the program proper. However that goes, the tests can still be run.
  (define (run-statement thunk)
    (run-form (λ () (with-handlers ([exn:fail? void]) (call-watched thunk)))))

  (take-teaching-tests!)
  (forget-runaways!)
  (forget-constants!)
  (clear-probes!)
  (random-seed 0)
  (when (mentions-checks? source)
    (for ([file files]) (use-settings! (declared-language file))))
  (parameterize ([current-input-port no-input]
                 [current-line-listener reach-line!]
                 [current-statement-runner run-statement]
                 [current-test-runner (λ (thunk) (run! (test path line thunk)))]
                 [current-suite-runner run-rackunit-suite]
                 [current-seeder (λ () (set! was-seeded? #t) (random-seed seeds))])
    (for ([file files])
      (reach-line! (declared-path file) #f)
      (run-form (λ () (run-afresh! file))))
    (for ([file files])
      (define submodule `(submod ,(declared-path file) test))
      (reach-line! (declared-path file) #f)
      (when (module-declared? submodule #f)
        (run-form (λ () (dynamic-require submodule #f)))))
    (reach-line! #f #f)
    (for-each run! (reverse waiting))
    (for/fold ([left (reverse chancy)]) ([_ (min MOST-ROUNDS (quotient MOST-RERUNS (max 1 (length chancy))))])
      (filter (λ (one) (list? (try one))) left))))

(define (passes? outcomes)
  (not (ormap outcome-failure outcomes)))

(define (stop-words result)
  (define site (stopped-site result))
  (format "~a~a"
          (case (stopped-why result)
            [(memory) "it used up its memory"]
            [(killed) "it ended its own thread"]
            [else "it did not finish in time"])
          (if site (format " in `~a` (line ~a)" (site-name site) (site-line site)) "")))

(define no-input
  (make-input-port 'no-input
                   (λ (_) (raise (wants-input "it waits for input from the keyboard" (current-continuation-marks))))
                   #f
                   void))

;; A teaching language prints values and words errors in its own way, which `check-error` can see.
(define (use-settings! language)
  (when (is-teaching? language)
    ((dynamic-require 'htdp/bsl/runtime 'configure)
     (if (equal? language "lang/htdp-beginner") '() '(abbreviate-cons-as-list read-accept-quasiquote)))))
