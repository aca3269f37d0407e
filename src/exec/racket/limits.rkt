#lang racket/base
;; Stopping endless loops and endless growth without losing the process.
;;
;; `call-with-limits` counts time on the wall, so that a busy machine would fail a
;; student. This counts processor time.

(provide within-limits)

(define NAP 10)

;; (-> any) #:cpu ms #:wall ms #:memory bytes -> the thunk's result, 'timeout, 'memory or 'killed
(define (within-limits thunk #:cpu cpu #:wall wall #:memory memory)
  (define custodian (make-custodian))
  (define result 'killed)
  (define started (current-process-milliseconds))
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
  ;; Naps are counted instead of the clock, which runs on while the process is kept waiting.
  (let watch ([naps 0])
    (cond
      [(sync/timeout (/ NAP 1000) worker) result]
      [(has-grown-by? memory) (stop 'memory)]
      [(or (> (- (current-process-milliseconds) started) cpu) (> (* naps NAP) wall))
       ;; Endless recursion gets one verdict, whichever limit this machine's speed brings first.
       (stop (if (has-grown-by? (/ memory 8)) 'memory 'timeout))]
      [else (watch (add1 naps))])))
