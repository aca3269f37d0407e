#lang racket/base
;; Noticing that a submission's function will not return, and saying which one it is.
;;
;; `instrument.rkt` has each of its functions mark the stack and count its calls. Calls are counted
;; instead of time, so a loop is stopped soon, and at the same place on every machine.

(require racket/fixnum racket/list)

(provide (struct-out site)
         (struct-out runaway)
         site-key        ; the continuation mark, whose value is a site
         count-call!     ; -> void
         restart-count!  ; -> void
         watch-order     ; (-> any) boolean -> its result, or a runaway
         call-watched    ; (-> any) -> the same, for a part of an order
         keeping-watch   ; (-> any) -> any: the thunk may run an order of its own
         forget-runaways! ; -> void
         overdue!        ; -> void: a limit has been met, so the code that is being watched must stop
         stack-runaway)  ; continuation-mark-set -> runaway, for code that calls none of its own functions

;; A top-level definition.
(struct site (name line))
;; `kind` is 'loop, 'recursion, or #f if it is neither. `site` may be #f.
(struct runaway (kind site))

(define ROUND 20000)
;; No handler of a playable game makes this many rounds of calls.
(define MOST-ROUNDS 250)
;; A function that has run away before is not given as long again.
(define MOST-ROUNDS-AGAIN 5)
;; The calls that are traced to find a loop, and the turns of it that they must show.
(define TRACED 10000)
(define TURNS 20)
;; A stack that is this deep shows an endless recursion.
(define DEEP 4000)

(define site-key (make-continuation-mark-key))
(define known (make-hasheq))
(define stop #f)
(define patient? #f)
(define overdue? #f)
(define calls-left ROUND)
(define rounds 0)
;; While tracing: the calls so far, their least depth, and the sites that were called at that depth.
(define traced #f)
(define least-depth DEEP)
(define outermost '())

(define (restart-count!)
  (unless overdue?
    (set!-values (calls-left rounds traced) (values ROUND 0 #f))))

(define (overdue!)
  (set!-values (overdue? calls-left) (values #t 0)))

;; A patient watch lets the code run until it is overdue.
(define (watch-order thunk waits?)
  (let/ec escape
    (set!-values (stop patient? overdue?) (values escape waits? #f))
    (restart-count!)
    (thunk)))

(define (keeping-watch thunk)
  (define-values (outer outer-waits?) (values stop patient?))
  (begin0 (thunk)
          (set!-values (stop patient? overdue?) (values outer outer-waits? #f))
          (restart-count!)))

(define (forget-runaways!)
  (hash-clear! known))

;; Code that is overdue ends the whole order.
(define (call-watched thunk)
  (define-values (outer outer-waits?) (values stop patient?))
  (define (end found escape) (if overdue? (outer found) (escape found)))
  (let/ec escape
    (dynamic-wind (λ ()
                    (set!-values (stop patient?) (values (λ (found) (end found escape)) #f))
                    (restart-count!))
                  thunk
                  (λ () (set!-values (stop patient?) (values outer outer-waits?))))))

(define (count-call!)
  (cond
    [(fx> calls-left 0) (set! calls-left (fx- calls-left 1))]
    [traced (trace-call!)]
    [else
     (set! rounds (add1 rounds))
     (if (or overdue? (and (not patient?) (is-time-to-look?)))
         (set!-values (traced least-depth outermost) (values 0 DEEP '()))
         (set! calls-left ROUND))]))

(define (is-time-to-look?)
  (or (zero? (modulo rounds MOST-ROUNDS)) (and (= rounds MOST-ROUNDS-AGAIN) (positive? (hash-count known)))))

(define (trace-call!)
  (define stack (innermost-sites (current-continuation-marks)))
  (define depth (length stack))
  (set! traced (add1 traced))
  (when (< depth least-depth)
    (set!-values (least-depth outermost) (values depth '())))
  (when (= depth least-depth)
    (set! outermost (cons (car stack) outermost)))
  (cond
    [(= depth DEEP) (conclude! (of-stack stack))]
    [(< traced TRACED) (void)]
    [(>= (length outermost) TURNS) (conclude! (runaway 'loop (argmin site-line outermost)))]
    [else (conclude! (of-stack stack))]))

(define (conclude! found)
  (define is-endless?
    (and (runaway-kind found) (or (>= rounds MOST-ROUNDS) (hash-ref known (runaway-site found) #f))))
  (set!-values (calls-left traced) (values ROUND #f))
  (when (or overdue? is-endless?)
    (when (runaway-kind found)
      (hash-set! known (runaway-site found) #t))
    (stop found)))

(define (innermost-sites marks)
  (let more ([next (continuation-mark-set->iterator marks (list site-key))] [room DEEP])
    (define-values (found rest) (if (zero? room) (values #f #f) (next)))
    (if found (cons (vector-ref found 0) (more rest (sub1 room))) '())))

(define (stack-runaway marks)
  (of-stack (innermost-sites marks)))

;; Of functions that call each other, the first in the file is named, wherever the stack was cut.
(define (of-stack stack)
  (define is-deep? (= (length stack) DEEP))
  (define groups (group-by values (if is-deep? (drop stack (/ DEEP 2)) stack) eq?))
  (define most (apply max 0 (map length groups)))
  (define repeated (for/list ([group groups] #:when (>= (length group) (max 3 (/ most 8)))) (car group)))
  (runaway (and is-deep? 'recursion)
           (cond [(pair? repeated) (argmin site-line repeated)]
                 [(pair? stack) (car stack)]
                 [else #f])))
