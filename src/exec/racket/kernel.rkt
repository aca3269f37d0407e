#lang racket/base
;; Rewriting code that has been fully expanded.

(require syntax/kerncase)

(provide rebuilt  ; syntax any -> syntax: the same form, with these parts
         rewrite) ; syntax (syntax -> syntax) ((listof syntax) -> (listof syntax)) -> syntax

(define (rebuilt old parts)
  (datum->syntax old parts old old))

;; Puts each function's bodies through `on-bodies`, and each other expression directly inside the form through `walk`.
(define (rewrite form walk on-bodies)
  (define (walk-all forms) (map walk (syntax->list forms)))
  (define (head) (car (syntax->list form)))
  (define (clause formals bodies) (cons formals (on-bodies (syntax->list bodies))))
  (define (with-bindings)
    (syntax-case form ()
      [(head ([names value] ...) . bodies)
       (let ([bindings (map list (syntax->list #'(names ...)) (walk-all #'(value ...)))])
         (rebuilt form (list* #'head bindings (walk-all #'bodies))))]))
  (kernel-syntax-case form #f
    [(#%plain-lambda formals . bodies) (rebuilt form (cons (head) (clause #'formals #'bodies)))]
    [(case-lambda [formals . bodies] ...)
     (rebuilt form (cons (head) (map clause (syntax->list #'(formals ...)) (syntax->list #'(bodies ...)))))]
    [(let-values . _) (with-bindings)]
    [(letrec-values . _) (with-bindings)]
    [(set! name value) (rebuilt form (list (head) #'name (walk #'value)))]
    [(quote _) form]
    [(quote-syntax . _) form]
    [(#%top . _) form]
    [(#%variable-reference . _) form]
    [(_ . parts) (rebuilt form (cons (head) (walk-all #'parts)))]
    [_ form]))
