#lang racket/base
;; Rewriting a submission's expanded module, so that its functions can be named and its top-level
;; forms can be run again. It also notes when a constant that was made from a placeholder is used.

(require syntax/kerncase "attempts.rkt" "records.rkt" "runaway.rkt")

(provide instrument) ; syntax (hash symbol natural) -> syntax, given the line of each of its `define`s

(define (rebuilt old parts)
  (datum->syntax old parts old old))

(define (instrument module lines)
  (syntax-case module ()
    [(head name language body)
     (let ([parts (syntax->list #'body)])
       (define constants (make-hasheq))
       (define forms (for/list ([form (cdr parts)] #:unless (is-added? form)) (top-level form lines constants)))
       (rebuilt module (list #'head #'name #'language (rebuilt #'body (cons (car parts) forms)))))]))

;; Whether it is a submodule that the language added, to set up printing or to run the tests. The driver
;; does both itself, and these are a third of the time to compile a short file.
(define (is-added? form)
  (kernel-syntax-case form #f
    [(module name . _) (eq? (syntax-e #'name) 'configure-runtime)]
    [(module* name . _) (and (eq? (syntax-e #'name) 'test) (not (syntax-original? #'name)))]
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
    [(#%plain-app . _) #`(#%plain-app '#,attempt-expression (#%plain-lambda () #,form))]
    [_ form]))

;; A local function or a loop counts as the definition that holds it. Tail calls stay tail calls.
(define (within form site flag)
  (define (walk form) (within form site flag))
  (define (walk-all forms) (map walk (syntax->list forms)))
  (define (marked bodies)
    #`(with-continuation-mark '#,site-key '#,site (begin (#%plain-app '#,count-call!) #,@(walk-all bodies))))
  (define (with-bindings)
    (syntax-case form ()
      [(head ([names value] ...) . bodies)
       (let ([bindings (map list (syntax->list #'(names ...)) (walk-all #'(value ...)))])
         (rebuilt form (list* #'head bindings (walk-all #'bodies))))]))
  (define (head) (car (syntax->list form)))
  (kernel-syntax-case form #f
    [(#%plain-lambda formals . bodies) (rebuilt form (list (head) #'formals (marked #'bodies)))]
    [(case-lambda [formals . bodies] ...)
     (rebuilt form (cons (head) (map list (syntax->list #'(formals ...)) (map marked (syntax->list #'(bodies ...))))))]
    [(let-values . _) (with-bindings)]
    [(letrec-values . _) (with-bindings)]
    [(set! name value) (rebuilt form (list (head) #'name (walk #'value)))]
    [(quote _) form]
    [(quote-syntax . _) form]
    [(#%top . _) form]
    [(#%variable-reference . _) form]
    [(_ . parts) (rebuilt form (cons (head) (walk-all #'parts)))]
    [_ (let ([from-placeholder? (and (pair? (identifier-binding form)) (flag (syntax-e form)))])
         (if from-placeholder?
             #`(begin (#%plain-app '#,(λ () (when (unbox from-placeholder?) (use-placeholder!)))) #,form)
             form))]))
