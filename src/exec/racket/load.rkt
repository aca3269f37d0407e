#lang racket/base
;; Loading a submission, with stand-ins for the libraries that need a display or a network.

;; Forms that are put into a student's module need names that its language does not bind.
(require (only-in racket/base [require driver:require] [#%plain-app driver:app] [quote driver:quote])
         racket/list
         racket/runtime-path
         racket/string
         "blame.rkt"
         "instrument.rkt"
         "records.rkt"
         "source.rkt"
         (only-in "student.rkt" student)
         "variables.rkt")

(provide install-loader!      ; -> void
         load-student         ; string -> student, or raises
         needs-more?          ; any -> boolean: whether the student's own machine might have loaded it
         describe-load-error) ; any -> string

(define-runtime-path driver-folder ".")
(define folder (current-directory))

;; Each file that was read, to its top-level forms as data.
(define forms-of (make-hash))
;; The top-level form that is running, since Racket gives no line for an error in one.
(define running #f)

(define (inside? folder path)
  (string-prefix? (path->string (simplify-path path)) (path->string (simplify-path folder))))

(define (submitted? path)
  (and (path? path) (inside? folder path) (not (inside? driver-folder path))))

(define (install-loader!)
  (define resolve (current-module-name-resolver))
  (define load-compiled (current-load/use-compiled))
  (current-module-name-resolver
   (case-lambda
     [(name namespace) (resolve name namespace)]
     [(module from syntax load?)
      (when (and (pair? module) (eq? (car module) 'planet))
        (raise (exn:fail:network (format "cannot download ~s" module) (current-continuation-marks))))
      (resolve (or (stand-in module) module) from syntax load?)]))
  (current-load/use-compiled
   (λ (path name)
     (cond
       [(not (and (submitted? path) (file-exists? path))) (load-compiled path name)]
       ;; This asks for a submodule only if it is already compiled.
       [(and (pair? name) (not (car name))) (void)]
       [else (declare path)]))))

;; module-path -> (or/c path #f)
(define (stand-in module)
  (case (library-name module)
    [("2htdp/universe") (simplify-path (build-path driver-folder "universe.rkt"))]
    [("playmark/image") (simplify-path (build-path driver-folder "image.rkt"))]
    [else #f]))

;; any -> (or/c string #f): one name for all the ways to write a library or its teachpack
(define (library-name module)
  (define written
    (cond
      [(symbol? module) (symbol->string module)]
      [(and (list? module) (> (length module) 1) (eq? (car module) 'lib) (andmap string? (cdr module)))
       (string-join (append (cddr module) (list (cadr module))) "/")]
      [else #f]))
  (and written (regexp-replace* #rx"^teachpack/|[.](ss|rkt)$" written "")))

;; Compiled libraries must keep the real `2htdp/image`, so this rewrites the student's `require`s.
(define (redirect-images form)
  (define (redirect spec)
    (if (equal? (library-name (syntax->datum spec)) "2htdp/image") (datum->syntax spec 'playmark/image spec) spec))
  (syntax-case form ()
    [(head spec ...)
     (and (eq? (syntax-e #'head) 'require)
          (not (andmap (λ (spec) (eq? spec (redirect spec))) (syntax->list #'(spec ...)))))
     ;; The teaching languages' own `require` would look for the library on disk.
     (datum->syntax form (cons #'driver:require (map redirect (syntax->list #'(spec ...)))) form)]
    [_ form]))

;; Declares the first reading that compiles. If none does, the commonest complaint is raised.
(define (declare path)
  (define-values (base _name _dir?) (split-path path))
  ;; As in DrRacket, its definitions can then be replaced.
  (parameterize ([current-load-relative-directory base] [compile-enforce-module-constants #f])
    (let try ([left (readings path)] [errors '()])
      (cond
        [(null? left)
         (raise (argmax (λ (one) (count (λ (other) (equal? (place one) (place other))) errors)) (reverse errors)))]
        [else
         (define compiled (with-handlers ([exn:fail? values]) (compile-reading path ((car left)))))
         (if (exn? compiled) (try (cdr left) (cons compiled errors)) (eval compiled))]))))

;; path syntax -> compiled code
(define (compile-reading path module)
  (compile-syntax (instrument (expand-syntax (prepare path module)) (definition-lines module))))

;; syntax -> (hash symbol natural)
(define (definition-lines form)
  (define (name-of target) (syntax-case target () [(inner . _) (name-of #'inner)] [_ (syntax-e target)]))
  (let collect ([form form] [lines (hasheq)])
    (syntax-case form ()
      [(head target . _)
       (and (memq (syntax-e #'head) '(define define/contract define/match)) (syntax-line form))
       (hash-set lines (name-of #'target) (syntax-line form))]
      [(head part ...)
       (memq (syntax-e #'head) '(module #%module-begin begin))
       (foldl collect lines (syntax->list #'(part ...)))]
      [_ lines])))

;; path syntax -> syntax
(define (prepare path module)
  (syntax-case module ()
    [(head name language . body)
     (let*-values ([(opening forms)
                    (syntax-case #'body ()
                      [((begin . forms)) (eq? (syntax-e #'begin) '#%module-begin) (values #'begin #'forms)]
                      [forms (values (datum->syntax #f '#%module-begin) #'forms)])]
                   [(forms) (syntax->list forms)]
                   [(level) (or (library-name (syntax->datum #'language)) "")])
       (hash-set! forms-of path (map syntax->datum forms))
       (when (string-prefix? level "lang/htdp-")
         (use-teaching-words!))
       (define prepared
         (if (regexp-match? #rx"^lang/htdp-|^(racket|scheme)(/base)?$" level)
             (append-map (λ (form) (list (line-marker path form) (redirect-images form)))
                         (if (string-prefix? level "lang/htdp-") (filter-not signature? forms) forms))
             forms))
       (datum->syntax #f (list #'head #'name #'language (cons opening prepared)) module))]))

;; Like tests, signatures only check a program, and older versions of Racket do not have them.
(define (signature? form)
  (syntax-case form ()
    [(head _name _signature) (eq? (syntax-e #'head) ':)]
    [_ #f]))

(define (line-marker path form)
  (define (mark) (set! running (and (syntax-line form) (srcloc path (syntax-line form) #f #f #f))))
  #`(driver:app (driver:quote #,mark)))

(define (load-student name)
  (define path (simplify-path (path->complete-path name)))
  (define-values (base _name _dir?) (split-path path))
  ;; Under a weaker inspector, no structure of the student's is opaque to a game's module.
  (parameterize ([current-directory base] [current-inspector (make-inspector)])
    (dynamic-require path #f))
  (remember! (for*/list ([(file forms) forms-of]
                         ;; A file may have been read and never run.
                         [namespace (in-value (with-handlers ([exn:fail? (λ (_) #f)]) (module->namespace file)))]
                         #:when namespace)
               (cons namespace forms))
             (worlds-so-far))
  (student (module->namespace path) (hash-ref forms-of path '())))

;; any -> (or/c srcloc #f)
(define (place raised)
  (define places (if (exn:srclocs? raised) ((exn:srclocs-accessor raised) raised) '()))
  (or (findf (λ (place) (and (submitted? (srcloc-source place)) (srcloc-line place))) places) running))

(define (needs-more? raised)
  (or (exn:missing-module? raised)
      (exn:fail:filesystem? raised)
      (exn:fail:network? raised)
      (and (exn? raised)
           (regexp-match? (string-append "collection not found|cannot open module file|cannot find (the )?(file|module)"
                                         "|Gtk initialization|ffi-lib|wxme|WXME"
                                         ;; Each version of Racket takes a few more names.
                                         "|signature: this function|defined in the language or a required library")
                          (exn-message raised)))))

(define (describe-load-error raised)
  (define words (regexp-replace #px"^[^\n]*?:\\d+:\\d+: " (describe raised) ""))
  (define where (place raised))
  (if where (format "~a, line ~a: ~a" (relative (srcloc-source where)) (srcloc-line where) words) words))
