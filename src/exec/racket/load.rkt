#lang racket/base
;; Loading a submission, with stand-ins for the libraries that need a display or a network.

(require racket/list
         racket/runtime-path
         racket/string
         "blame.rkt"
         "libraries.rkt"
         "prepare.rkt"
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
  (define load-compiled (current-load/use-compiled))
  (install-resolver!)
  (current-load/use-compiled
   (λ (path name)
     (cond
       [(not (and (submitted? path) (file-exists? path))) (load-compiled path name)]
       ;; This asks for a submodule only if it is already compiled.
       [(and (pair? name) (not (car name))) (void)]
       [else (declare path)]))))

;; Declares the first reading that compiles.
(define (declare path)
  (define-values (base _name _dir?) (split-path path))
  ;; As in DrRacket, its definitions can then be replaced.
  (parameterize ([current-load-relative-directory base] [compile-enforce-module-constants #f])
    (define (as-written) (compile-any path (readings path #f)))
    (eval (if (has-dots? path)
              (with-handlers ([exn:fail? (λ (_) (compile-any path (readings path #t)))]) (as-written))
              (as-written)))))

;; If none compiles, the commonest complaint is raised.
(define (compile-any path readings)
  (let try ([left readings] [errors '()])
    (cond
      [(null? left)
       (raise (argmax (λ (one) (count (λ (other) (equal? (place one) (place other))) errors)) (reverse errors)))]
      [else
       (define compiled (with-handlers ([exn:fail? values]) (compile-reading path ((car left)))))
       (if (exn? compiled) (try (cdr left) (cons compiled errors)) compiled)])))

;; Its tests may be all that needs a library which this machine lacks.
(define (compile-reading path module)
  (define (compile tests?)
    (compile-module module #:tests? tests? (λ (line) (set! running (and line (srcloc path line #f #f #f))))))
  (define compiled (with-handlers ([needs-more? (λ (_) (compile #f))]) (compile #t)))
  (hash-set! forms-of path (map syntax->datum (module-forms module)))
  (for ([line (lost-pictures module)])
    (note-lost-picture! (relative path) line))
  compiled)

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
  (student (module->namespace path) (hash-ref forms-of path '()) (source-text path)))

;; any -> (or/c srcloc #f)
(define (place raised)
  (define places (if (exn:srclocs? raised) ((exn:srclocs-accessor raised) raised) '()))
  (or (findf (λ (place) (and (submitted? (srcloc-source place)) (srcloc-line place))) places) running))

(define (needs-more? raised)
  (or (exn:missing-module? raised)
      (exn:fail:filesystem? raised)
      (exn:fail:network? raised)
      (and (exn:fail:syntax? raised) (pair? (lacking-libraries)) (is-unbound? raised))
      (and (exn:fail? raised) (not (exn:fail:syntax? raised)) (used-placeholder?))
      (and (exn? raised)
           (regexp-match? (string-append "collection not found|cannot open module file|cannot find (the )?(file|module)"
                                         "|Gtk initialization|ffi-lib|wxme|WXME"
                                         ;; Each version of Racket takes a few more names.
                                         "|signature: this function|defined in the language or a required library")
                          (exn-message raised)))))

(define (is-unbound? raised)
  (regexp-match? #rx"unbound identifier|is not defined|not included in nested require" (describe raised)))

(define (describe-load-error raised)
  (define words (regexp-replace #px"^[^\n]*?:\\d+:\\d+: " (describe raised) ""))
  (define where (place raised))
  (if where (format "~a, line ~a: ~a" (relative (srcloc-source where)) (srcloc-line where) words) words))
