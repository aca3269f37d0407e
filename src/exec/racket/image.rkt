#lang racket/base
;; `2htdp/image`, with a placeholder for a picture that was not handed in or is on the network.
;; Its commonest functions make each image only once.

(require (for-syntax racket/base)
         2htdp/image
         (only-in 2htdp/image [bitmap real-bitmap] [bitmap/file real-bitmap/file])
         (only-in lang/prim provide-primitive)
         "picture.rkt"
         "reuse.rkt")

;; A definition here takes the place of the library's.
(provide (except-out (all-from-out 2htdp/image) real-bitmap real-bitmap/file) bitmap bitmap/file bitmap/url)

(define-syntax-rule (reuse-one name)
  (begin (require (only-in 2htdp/image [name real]))
         (define name (reusing real))
         (provide-primitive name)))

(define-syntax-rule (reuse name ...)
  (begin (reuse-one name) ...))

(reuse square rectangle circle empty-scene text frame color-frame overlay underlay overlay/align overlay/xy
       underlay/xy beside above place-image place-image/align add-line scene+line)

(define (placeholder name)
  (playmark:picture (format "~a" name)))

;; A path from the student's own machine may still name a file that was handed in.
(define (bitmap/file name)
  (define written (format "~a" name))
  (define found (findf file-exists? (filter path-string? (list written (regexp-replace #rx"^.*[/\\]" written "")))))
  (if found (real-bitmap/file found) (placeholder name)))

(define (bitmap/url address)
  (placeholder address))

(define-syntax (bitmap form)
  (syntax-case form ()
    [(_ name)
     (string? (syntax-e #'name))
     #`(parameterize ([current-directory #,(path->string (or (current-load-relative-directory) (current-directory)))])
         (bitmap/file name))]
    [(_ . rest) (syntax/loc form (real-bitmap . rest))]))
