#lang racket/base
;; Stopping endless loops and endless growth without losing the process.
;;
;; `call-with-limits` counts time on the wall, so that a busy machine would fail a
;; student. This counts processor time.

(require "runaway.rkt")

(provide within-limits (struct-out stopped))

;; `why` is 'timeout, 'memory, 'killed, or 'delayed for a timeout on the wall while the process
;; was kept waiting. `site` is the student's function that was running, or #f.
(struct stopped (why site))

(define NAP 10)
;; Naps that take this many times as long as they should show a busy machine.
(define OVERSLEPT 5/4)
;; The naps in which code that is past its limit may show where its loop is.
(define GRACE 50)

;; (-> any) #:cpu ms #:wall ms #:memory bytes #:patient? boolean -> the thunk's result, or a stopped
(define (within-limits thunk #:cpu cpu #:wall wall #:memory memory #:patient? patient?)
  (define custodian (make-custodian))
  (define result (stopped 'killed #f))
  (define started (current-process-milliseconds))
  (define began (current-inexact-milliseconds))
  (define held (current-memory-use))
  (define (has-grown-by? bytes)
    (define (over?) (> (current-memory-use) (+ held bytes)))
    (and (over?) (begin (collect-garbage) (over?))))
  (define worker
    (parameterize ([current-custodian custodian])
      (thread (λ () (set! result (watch-order thunk patient?))))))
  ;; A loop or a recursion gets one verdict, whichever limit this machine's speed brings first.
  (define (verdict found otherwise)
    (stopped (case (runaway-kind found) [(loop) 'timeout] [(recursion) 'memory] [else otherwise])
             (runaway-site found)))
  (define (stop why)
    (define marks (continuation-marks worker))
    (overdue!)
    (for/or ([_ GRACE])
      (or (sync/timeout (/ NAP 1000) worker) (> (current-memory-use) (+ held (* 2 memory)))))
    (custodian-shutdown-all custodian)
    (begin0 (verdict (if (runaway? result) result (stack-runaway marks)) why)
            (collect-garbage)))
  (define (out-of-time why)
    (stop (if (has-grown-by? (/ memory 8)) 'memory why)))
  ;; Naps are counted instead of the clock, which runs on while the process is kept waiting.
  (let watch ([naps 0])
    (cond
      [(sync/timeout (/ NAP 1000) worker) (if (runaway? result) (verdict result 'timeout) result)]
      [(has-grown-by? memory) (stop 'memory)]
      [(> (- (current-process-milliseconds) started) cpu) (out-of-time 'timeout)]
      [(> (* naps NAP) wall)
       (out-of-time (if (> (- (current-inexact-milliseconds) began) (* OVERSLEPT naps NAP)) 'delayed 'timeout))]
      [else (watch (add1 naps))])))
