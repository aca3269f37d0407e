#lang racket/base
;; Noting which of a submission's code is run. Each function's body and each arm of an `if` in the expanded
;; module gets a probe, which knows the places in the file that its own expressions came from.

(require racket/list syntax/kerncase "kernel.rkt")

(provide add-probes      ; syntax path -> syntax, given one top-level form of the expanded module
         remove-probes!  ; path -> void, before a file is compiled again
         clear-probes!   ; -> void: nothing has been run
         probed-places)  ; path -> (hash position boolean): whether the expression that starts there was run

(struct probe (places was-run?) #:mutable)

(define probes-of (make-hash))

(define (remove-probes! path)
  (hash-remove! probes-of path))

(define (clear-probes!)
  (for ([one (append* (hash-values probes-of))]) (set-probe-was-run?! one #f)))

;; A macro may copy an expression. It was run if any copy was.
(define (probed-places path)
  (for*/fold ([places (hasheqv)]) ([one (hash-ref probes-of path '())] [place (probe-places one)])
    (hash-set places place (or (probe-was-run? one) (hash-ref places place #f)))))

(define (add-probes form path)
  (define (probed forms)
    (define own (probe '() #f))
    (define walked (map (walker own) forms))
    (cond
      [(null? (probe-places own)) walked]
      [else
       (hash-update! probes-of path (λ (others) (cons own others)) '())
       (list #`(begin (#%plain-app '#,(λ () (set-probe-was-run?! own #t))) #,@walked))]))
  ;; Outside every function, `own` is #f.
  (define ((walker own) form)
    (when (and own (equal? (syntax-source form) path) (syntax-position form))
      (set-probe-places! own (cons (syntax-position form) (probe-places own))))
    (kernel-syntax-case form #f
      [(if test then else)
       own
       (rebuilt form (list* (car (syntax->list form))
                            ((walker own) #'test)
                            (append (probed (list #'then)) (probed (list #'else)))))]
      [_ (rewrite form (walker own) probed)]))
  (kernel-syntax-case form #f
    [(define-values names value) (rebuilt form (list (car (syntax->list form)) #'names ((walker #f) #'value)))]
    [_ form]))
