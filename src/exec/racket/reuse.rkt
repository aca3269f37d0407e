#lang racket/base
;; Using an image again when a drawing function is given the same arguments. Most of a scene is
;; the same from frame to frame, and an image never changes, but each takes microseconds to make.

(require (only-in mrlib/image-core image%) (only-in racket/class is-a?) racket/fixnum)

(provide reusing) ; procedure -> procedure

(define MOST-KEPT 20000)

;; Each digest, to a list of calls with their results. A call is a list of a procedure and its arguments.
(define kept (make-hasheq))

(define (reusing draw)
  (define (wrapper . arguments)
    (define call (cons draw arguments))
    (define key (digest arguments))
    (define found (and key (assoc call (hash-ref kept key '()) same-call?)))
    (cond
      [found (cdr found)]
      [else
       (define image (apply draw arguments))
       (when (>= (hash-count kept) MOST-KEPT)
         (hash-clear! kept))
       (when key
         (hash-update! kept key (λ (others) (cons (cons (map frozen call) image) others)) '()))
       image]))
  (procedure-reduce-arity-mask wrapper (procedure-arity-mask draw) (object-name draw)))

(define (frozen value)
  (if (string? value) (string->immutable-string value) value))

(define (same-call? one other)
  (and (= (length one) (length other))
       (andmap (λ (this that) (or (eqv? this that) (and (string? this) (equal? this that)))) one other)))

;; list -> (or/c fixnum #f): #f if any of the arguments is of a kind that can change
(define (digest arguments)
  (for/fold ([sum 0]) ([value (in-list arguments)])
    (define code
      (cond [(or (number? value) (string? value) (symbol? value)) (equal-hash-code value)]
            [(is-a? value image%) (eq-hash-code value)]
            [else #f]))
    (and sum code (fxand (fx+ (fx* sum 8191) (fxmodulo code 1000000007)) #xFFFFFFFFFF))))
