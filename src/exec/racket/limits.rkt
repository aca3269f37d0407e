#lang racket/base
;; Stopping endless loops and endless growth without losing the process.
;;
;; `call-with-limits` counts time on the wall, so that a busy machine would fail a
;; student. This counts processor time.

(provide within-limits)

(define NAP 10)
;; Naps that take this many times as long as they should show a busy machine.
(define OVERSLEPT 5/4)

;; (-> any) #:cpu ms #:wall ms #:memory bytes -> the thunk's result, 'timeout, 'memory, 'killed,
;; or 'delayed for a timeout on the wall while the process was kept waiting
(define (within-limits thunk #:cpu cpu #:wall wall #:memory memory)
  (define custodian (make-custodian))
  (define result 'killed)
  (define started (current-process-milliseconds))
  (define began (current-inexact-milliseconds))
  (define held (current-memory-use))
  (define (has-grown-by? bytes)
    (define (over?) (> (current-memory-use) (+ held bytes)))
    (and (over?) (begin (collect-garbage) (over?))))
  (define worker
    (parameterize ([current-custodian custodian])
      (thread (λ () (set! result (thunk))))))
  (define (stop why)
    (custodian-shutdown-all custodian)
    (collect-garbage)
    why)
  ;; Endless recursion gets one verdict, whichever limit this machine's speed brings first.
  (define (out-of-time why)
    (stop (if (has-grown-by? (/ memory 8)) 'memory why)))
  ;; Naps are counted instead of the clock, which runs on while the process is kept waiting.
  (let watch ([naps 0])
    (cond
      [(sync/timeout (/ NAP 1000) worker) result]
      [(has-grown-by? memory) (stop 'memory)]
      [(> (- (current-process-milliseconds) started) cpu) (out-of-time 'timeout)]
      [(> (* naps NAP) wall)
       (out-of-time (if (> (- (current-inexact-milliseconds) began) (* OVERSLEPT naps NAP)) 'delayed 'timeout))]
      [else (watch (add1 naps))])))
