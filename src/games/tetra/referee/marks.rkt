;; The shapes that a scene paints, read from the image itself. That is far quicker than
;; painting it, is not misled by text or lines, and shows what the scene's edge cuts off.
(module marks racket/base
  (require mrlib/image-core racket/class racket/flonum racket/math)

  ;; image -> (listof mark), topmost first. A mark is a list of integers, with lengths in
  ;; tenths of a pixel: left, top, right, bottom; a number for its paint; 0 if it is an
  ;; outline, 1 if it is see-through, and 2 if solid; 1 if some of it shows, and otherwise 0;
  ;; and the left, top, right and bottom of the scene that it was placed on.
  (provide scene->marks
           scene-middle) ; image -> (values integer integer), in pixels

  ;; Its edges are flonums.
  (struct area (left top right bottom))

  (define (width a) (fl- (area-right a) (area-left a)))
  (define (height a) (fl- (area-bottom a) (area-top a)))
  (define (size a) (fl* (width a) (height a)))
  (define (tenths a)
    (define (of edge) (fl->exact-integer (flround (fl* 10.0 (flmax -1e6 (flmin 1e6 edge))))))
    (list (of (area-left a)) (of (area-top a)) (of (area-right a)) (of (area-bottom a))))

  (define (overlap a b)
    (area (flmax (area-left a) (area-left b)) (flmax (area-top a) (area-top b))
          (flmin (area-right a) (area-right b)) (flmin (area-bottom a) (area-bottom b))))

  (define (fill mode colour)
    (cond [(and (string? colour) (string-ci=? colour "transparent")) #f]
          [(member mode '(outline "outline")) 0]
          [(or (and (number? mode) (< mode 255)) (and (color? colour) (< (color-alpha colour) 255))) 1]
          [else 2]))

  (define (scene-middle scene)
    (define box (image-bb (to-img scene)))
    (values (exact-round (/ (bb-right box) 2)) (exact-round (/ (bb-bottom box) 2))))

  (define (scene->marks scene)
    (define image (to-img scene))
    (define whole (area 0.0 0.0 (+ 0.0 (bb-right (image-bb image))) (+ 0.0 (bb-bottom (image-bb image)))))
    (define marks '())
    ;; Solid rectangles far larger than a brick, which hide what was painted before them.
    (define covers '())

    (define (mark! place paint fill clip)
      (define shown (overlap place clip))
      (define (hides? cover)
        (define hidden (overlap shown cover))
        (and (>= (width hidden) (- (width shown) 1)) (>= (height hidden) (- (height shown) 1))))
      (when (and fill (> (width place) 1) (> (height place) 1))
        (define shows? (and (> (width shown) 1.5) (> (height shown) 1.5) (not (ormap hides? covers))))
        (define look (list (modulo (equal-hash-code paint) 1000003) fill (if shows? 1 0)))
        (set! marks (cons (append (tenths place) look (tenths clip)) marks))))

    (let walk ([shape (image-shape image)] [x 0.0] [y 0.0] [sx 1.0] [sy 1.0] [clip whole])
      (define (around points x-of y-of)
        (for/fold ([left +inf.0] [top +inf.0] [right -inf.0] [bottom -inf.0] #:result (area left top right bottom))
                  ([point (in-list points)])
          (define across (fl+ x (fl* sx (real->double-flonum (x-of point)))))
          (define down (fl+ y (fl* sy (real->double-flonum (y-of point)))))
          (values (flmin left across) (flmin top down) (flmax right across) (flmax bottom down))))
      (define (centred w h) (around (list (cons (/ w -2) (/ h -2)) (cons (/ w 2) (/ h 2))) car cdr))
      (cond
        [(overlay? shape)
         (walk (overlay-top shape) x y sx sy clip)
         (walk (overlay-bottom shape) x y sx sy clip)]
        [(translate? shape)
         (walk (translate-shape shape)
               (+ x (* sx (translate-dx shape))) (+ y (* sy (translate-dy shape))) sx sy clip)]
        [(scale? shape)
         (walk (scale-shape shape) x y (+ 0.0 (* sx (scale-x shape))) (+ 0.0 (* sy (scale-y shape))) clip)]
        [(crop? shape) (walk (crop-shape shape) x y sx sy (overlap clip (around (crop-points shape) point-x point-y)))]
        [(polygon? shape)
         (define corners (polygon-points shape))
         (define place (around corners pulled-point-x pulled-point-y))
         (define how (fill (polygon-mode shape) (polygon-color shape)))
         (mark! place (polygon-color shape) how clip)
         (when (and (eqv? how 2) (= (length corners) 4) (> (* 25 (size place)) (size whole)))
           (set! covers (cons (overlap place clip) covers)))]
        [(ellipse? shape)
         (mark! (centred (ellipse-width shape) (ellipse-height shape))
                (ellipse-color shape) (fill (ellipse-mode shape) (ellipse-color shape)) clip)]
        [(flip? shape) (walk (flip-shape shape) x y sx sy clip)]
        [(ibitmap? shape)
         (define bitmap (ibitmap-raw-bitmap shape))
         (mark! (centred (* (ibitmap-x-scale shape) (send bitmap get-width))
                         (* (ibitmap-y-scale shape) (send bitmap get-height)))
                "bitmap" 2 clip)]
        [else (void)]))
    (reverse marks)))
