#lang racket/base
;; The driver: loads one submission, and answers a referee's questions about it.
;;
;; Each line in is one JSON order, and each line out is its reply:
;;   {"load": [FILE ...], "limits": L}   "loaded", with what was stood in for or left out
;;   {"ask": REQUEST, "limits": L}       "answer", from the game's module
;;   {"examine": REQUEST, "limits": L}   "examined", for the source rules. No other order may follow it.
;; Any order may instead get "raised", "timeout", "delayed" (a timeout on a busy machine), "memory",
;; "unclear" (a person must look), "ambiguous" (several files fit) or "broken" (the fault is the driver's).
;; The first four have the student's "function" and its "line", where those are known. Beside each reply
;; are its "cpu" time, and whether the code that it ran used a "placeholder" picture.
;; The first line out is "ready".

(require "collector.rkt" ; It is first, so that the others load under its policy.
         json
         racket/runtime-path
         "blame.rkt"
         "choose.rkt"
         "examine.rkt"
         "limits.rkt"
         "load.rkt"
         "records.rkt"
         "runaway.rkt"
         (only-in "game.rkt" answer))

(define-runtime-module-path-index game "game.rkt")

(define orders (current-input-port))
(define replies (current-output-port))
(define student #f)

;; jsexpr -> void
(define (send reply)
  (write-json reply replies)
  (newline replies)
  (flush-output replies))

;; A game's module may provide this: the names that mark the file to load.
(define (wanted)
  (dynamic-require game 'wanted (λ () '(big-bang))))

;; (listof string) -> reply
(define (load-from files)
  (define choice (choose-file files (wanted)))
  (cond
    [(string? choice)
     (random-seed 0)
     (with-handlers ([needs-more? (λ (raised) (hasheq 'unclear (describe-load-error raised)))]
                     [(λ (_) #t) (λ (raised) (raised-reply (describe-load-error raised) #f))])
       (set! student (load-student choice))
       (hasheq 'loaded (adaptations)))]
    [else (hasheq 'ambiguous choice)]))

;; jsexpr -> reply
(define (ask request)
  (with-handlers ([students-fault? (λ (raised) (raised-reply (describe raised) (raised-in raised)))])
    (define result (answer student request))
    (unless (jsexpr? result)
      (raise-result-error 'answer "jsexpr?" result))
    (hasheq 'answer result)))

;; jsexpr -> reply
(define (obey order)
  (define (field name) (hash-ref order name #f))
  (define (or-broken work)
    (with-handlers ([(λ (_) #t) (λ (raised) (hasheq 'broken (describe raised)))]) (work)))
  (define (run work patient?)
    (as-reply (limited (λ () (or-broken work)) (field 'limits) patient?)))
  (cond
    [(field 'load) (run (λ () (load-from (field 'load))) #t)]
    [(field 'examine) (or-broken (λ () (hasheq 'examined (examine (field 'examine) (wanted) limited (field 'limits)))))]
    [else (run (λ () (ask (field 'ask))) #f)]))

;; (-> any) jsexpr boolean -> the thunk's result, or a stopped
(define (limited thunk limits patient?)
  (define (limit name) (hash-ref limits name))
  (within-limits thunk #:cpu (limit 'cpu) #:wall (limit 'wall) #:memory (limit 'memory) #:patient? patient?))

;; (or/c reply stopped) -> reply
(define (as-reply result)
  (cond
    [(not (stopped? result)) result]
    [(eq? (stopped-why result) 'killed) (raised-reply "the program ended its own thread" #f)]
    [else (hasheq (stopped-why result) (site->jsexpr (stopped-site result)))]))

(define (raised-reply words site)
  (hasheq 'raised (hash-set (site->jsexpr site) 'error words)))

(define (site->jsexpr site)
  (if site (hasheq 'function (symbol->string (site-name site)) 'line (site-line site)) (hasheq)))

(module+ main
  (define nowhere (make-output-port 'nowhere always-evt (λ (_ start end . __) (- end start)) void))
  (current-input-port (open-input-bytes #""))
  (current-output-port nowhere)
  (current-error-port nowhere)
  (current-print void)
  (current-command-line-arguments (vector))
  (exit-handler (λ (_) (raise (exited "exit: the program ended itself" (current-continuation-marks)))))
  (install-loader!)
  (send (hasheq 'reply "ready" 'cpu 0))
  (for ([line (in-lines orders)])
    (define before (current-process-milliseconds))
    (forget-placeholder!)
    (define reply (obey (string->jsexpr line)))
    (send (hasheq 'reply reply
                  'cpu (- (current-process-milliseconds) before)
                  'placeholder (used-placeholder?)))))
