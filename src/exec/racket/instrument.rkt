#lang racket/base
;; Rewriting a submission's expanded module, so that its functions can be named and its top-level
;; forms can be run again. It also notes when a constant that was made from a placeholder is used.

(require syntax/kerncase "attempts.rkt" "kernel.rkt" "probes.rkt" "records.rkt" "runaway.rkt")

(provide instrument) ; syntax path (hash symbol natural) -> syntax, given the line of each of its `define`s

(define (instrument module path lines)
  (remove-probes! path)
  (syntax-case module ()
    [(head name language body)
     (let ([parts (syntax->list #'body)])
       (define constants (make-hasheq))
       (define forms
         (for/list ([form (cdr parts)] #:unless (is-added? form path))
           (top-level (add-probes form path) lines constants)))
       (rebuilt module (list #'head #'name #'language (rebuilt #'body (cons (car parts) forms)))))]))

;; Whether it is a submodule that the language added, to set up printing or to run the tests. The driver
;; does both itself, and these are a third of the time to compile a short file.
(define (is-added? form path)
  (kernel-syntax-case form #f
    [(module name . _) (eq? (syntax-e #'name) 'configure-runtime)]
    [(module* name . _) (and (eq? (syntax-e #'name) 'test) (not (equal? (syntax-source #'name) path)))]
    [_ #f]))

;; Beginning Student binds each function to an uninterned copy of its name.
(define (written-name id)
  (string->symbol (symbol->string (syntax-e id))))

(define (top-level form lines constants)
  (define (flag name) (and (hash-has-key? lines name) (hash-ref! constants name (λ () (box #f)))))
  (kernel-syntax-case form #f
    [(define-values (name) value)
     (hash-ref lines (written-name #'name) #f)
     (let ([marked (within #'value (site (written-name #'name) (hash-ref lines (written-name #'name))) flag)])
       (define guarded
         (kernel-syntax-case #'value #f
           [(#%plain-lambda . _) marked]
           [_ #`(#%plain-app '#,attempt-definition
                             'name
                             (#%plain-lambda () (let-values ([(name) #,marked]) name))
                             (#%plain-lambda (new) (set! name new))
                             '#,(λ (made?) (set-box! (flag (written-name #'name)) made?)))]))
       (rebuilt form (list (car (syntax->list form)) (cadr (syntax->list form)) guarded)))]
    [(#%plain-app . _) #`(#%plain-app '#,attempt-statement (#%plain-lambda () #,form))]
    [_ form]))

;; A local function or a loop counts as the definition that holds it. Tail calls stay tail calls.
(define (within form site flag)
  (define (walk form) (within form site flag))
  (define (marked bodies)
    (list #`(with-continuation-mark '#,site-key '#,site (begin (#%plain-app '#,count-call!) #,@(map walk bodies)))))
  (define from-placeholder? (and (identifier? form) (pair? (identifier-binding form)) (flag (syntax-e form))))
  (if from-placeholder?
      #`(begin (#%plain-app '#,(λ () (when (unbox from-placeholder?) (use-placeholder!)))) #,form)
      (rewrite form walk marked)))
